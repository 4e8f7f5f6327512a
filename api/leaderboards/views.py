"""A game's leaderboard."""

from typing import Annotated

from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response

from api.http.endpoint import Endpoint, Operation
from api.http.pages import Page, PageQuery, page, read_cursor
from games.engine.game import Level
from games.ratings import standings
from games.ratings.standings import Kind, Standing

# The last row's rank, rating and player.
Cursor = tuple[Annotated[int, Meta(ge=1, le=2**31)], float, str]


class LeaderboardQuery(PageQuery, frozen=True):
    kind: Kind | None = None


class LeaderboardRow(Struct):
    """An account or an AI level. `rank` counts only the rows of the kind asked for."""

    rank: int
    kind: Kind
    account_id: str | None
    name: str
    level: Level | None
    rating: int
    deviation: int
    matches: int
    provisional: bool


def _show(rank: int, standing: Standing) -> LeaderboardRow:
    level = standing.level
    return LeaderboardRow(
        rank=rank,
        kind=standing.kind,
        account_id=None if level else standing.player,
        name=standing.username or f"{str(level).title()} AI",
        level=level,
        rating=round(standing.rating),
        deviation=round(standing.deviation),
        matches=standing.matches,
        provisional=standings.is_provisional(standing.deviation),
    )


class Leaderboard(Endpoint):
    @Operation("getLeaderboard", {200: Page[LeaderboardRow]}, query=LeaderboardQuery)
    def get(self, request: Request, game: str, query: LeaderboardQuery) -> Response:
        """List a game's ratings, best first."""
        cursor = read_cursor(query.cursor, Cursor)
        found = standings.leaderboard(game, query.kind, query.limit + 1, cursor and cursor[1:])
        rows = list(enumerate(found, cursor[0] + 1 if cursor else 1))
        return Response(
            page(
                request,
                rows,
                query.limit,
                key=lambda row: (row[0], row[1].rating, row[1].player),
                show=lambda row: _show(*row),
            )
        )
