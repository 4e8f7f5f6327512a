"""A game's leaderboard."""

from typing import Annotated

from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response

from api.http.endpoint import Endpoint
from api.http.operation import Operation
from api.http.pages import Keyset, Page, PageQuery
from games.engine.game import Level
from games.server.ratings import standings
from games.server.ratings.standings import Kind, Standing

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
    @Operation("getLeaderboard", {200: Page[LeaderboardRow]}, query=LeaderboardQuery, cost="light")
    def get(self, request: Request, game: str, query: LeaderboardQuery) -> Response:
        """List a game's ratings, best first."""

        def fetch(after: Cursor | None, count: int) -> list[tuple[int, Standing]]:
            found = standings.leaderboard(game, query.kind, count, after and after[1:])
            return list(enumerate(found, after[0] + 1 if after else 1))

        rows = Keyset(fetch, lambda row: (row[0], row[1].rating, row[1].player), Cursor)
        return self.page(query, rows, lambda row: _show(*row))
