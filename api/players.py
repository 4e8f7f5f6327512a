"""Public profiles."""

from datetime import datetime
from typing import Annotated, Any, Literal, cast

from msgspec import UNSET, Meta, Struct, UnsetType
from rest_framework.request import Request
from rest_framework.response import Response

from api.http.authentication import reader_of
from api.http.endpoint import Endpoint
from api.http.inputs import Input
from api.http.operation import Operation
from api.http.pages import Keyset, Page, PageQuery
from api.http.routes import Route
from games.catalog import GAMES
from server.accounts import names
from server.accounts.rates import Policy
from server.accounts.tokens import Kind
from server.matches.reads.filters import player_id
from server.results.ratings import standings
from server.results.ratings.models import Rating, RatingChange
from server.results.stats import reads

RECENT = 50


class RatingPoint(Struct):
    """A rating as one match left it."""

    match_id: str
    at: datetime
    rating: int
    deviation: int
    change: int
    correction: Annotated[
        Literal["refund", "reset"] | UnsetType,
        Meta(description="Present if a cheat's results were voided; `match_id` is then the last of those."),
    ] = UNSET


class GameRating(Struct):
    """A rating in one game. The true strength is probably within two deviations of it."""

    game: str
    rating: int
    deviation: int
    matches: int
    provisional: bool
    history: Annotated[list[RatingPoint], Meta(description=f"The last {RECENT} matches, oldest first.")]


class Profile(Struct):
    """What anyone may know of an account. `ratings` has the games in which a match has counted."""

    id: str
    username: str
    kind: Kind
    owner: Annotated[str | None, Meta(description="The name of a bot's owner.")]
    created_at: datetime
    ratings: list[GameRating]


def _point(change: RatingChange) -> RatingPoint:
    rating = round(change.rating)
    # The difference of the rounded ratings, so that the changes shown add up.
    moved = rating - round(change.rating - change.change)
    correction: Any = UNSET if change.cause == "match" else change.cause
    return RatingPoint(change.match_id, change.at, rating, round(change.deviation), moved, correction)


def _game_rating(rating: Rating) -> GameRating:
    recent = standings.history(rating.player, rating.game, RECENT)
    return GameRating(
        game=rating.game,
        rating=round(rating.rating),
        deviation=round(rating.deviation),
        matches=rating.matches,
        provisional=standings.is_provisional(rating.deviation),
        history=[_point(change) for change in reversed(recent)],
    )


class Player(Endpoint):
    @Operation("getPlayer", {200: Profile}, cost="light", reads_results=True)
    def get(self, request: Request, name: str) -> Response:
        """Read an account's profile and ratings."""
        account = names.require(name)
        profile = Profile(
            id=account.id,
            username=str(account.username),
            kind=cast(Kind, account.kind),
            owner=account.owner.username if account.owner else None,
            created_at=account.created_at,
            ratings=[_game_rating(rating) for rating in standings.ratings_of(account.id)],
        )
        return Response(profile)


class RatingHistory(Endpoint):
    @Operation(
        "listRatingHistory", {200: Page[RatingPoint]}, query=PageQuery, cost="light", reads_results=True
    )
    def get(self, request: Request, name: str, game: str, query: PageQuery) -> Response:
        """List every change of an account's rating in one game, newest first."""
        account = names.require(name)
        rows = Keyset(
            lambda before, count: standings.history(account.id, game, count, before),
            lambda change: change.version,
            int,
        )
        return self.page(query, rows, _point)


class StatsQuery(Input, frozen=True):
    game: Annotated[str, Meta(extra_json_schema={"enum": list(GAMES)})] | None = None
    opponent: (
        Annotated[str, Meta(description="Another player in the match: a name, an id or `ai:LEVEL`.")] | None
    ) = None


class Stats(Endpoint):
    @Operation(
        "getPlayerStats",
        {200: reads.PlayerStats},
        query=StatsQuery,
        cost="light",
        per_account=[Policy("stats", 120, 60)],
        reads_results=True,
    )
    def get(self, request: Request, name: str, query: StatsQuery) -> Response:
        """Sum up an account's finished matches that you could list, without imports and forks."""
        account = names.require(name)
        opponent = None if query.opponent is None else player_id(query.opponent, "opponent")
        if opponent == "":
            raise names.why_unknown(str(query.opponent)).under("opponent")
        return Response(reads.of(account.id, reader_of(request), query.game, opponent))


ROUTES: list[Route] = [
    Route("/players/{name}", Player),
    Route("/players/{name}/ratings/{game}", RatingHistory),
    Route("/players/{name}/stats", Stats),
]
