"""Each game's ratings, best first."""

from functools import partial

from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response

from api.http.endpoint import Endpoint
from api.http.operation import Operation
from api.http.pages import Keyset, Page, PageQuery
from api.http.routes import Route
from games.engine.game import Level
from server.results.ratings import leaderboard
from server.results.ratings.leaderboard import Kind, LadderRow, Place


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


def _show(rank: int, standing: LadderRow) -> LeaderboardRow:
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
        provisional=standing.provisional,
    )


class Leaderboard(Endpoint):
    @Operation(
        "getLeaderboard",
        {200: Page[LeaderboardRow]},
        query=LeaderboardQuery,
        cost="light",
        reads_results=True,
    )
    def get(self, request: Request, game: str, query: LeaderboardQuery) -> Response:
        """List a game's ratings, best first, with the provisional ones after all the others."""
        rows = Keyset(partial(leaderboard.page, game, query.kind), lambda row: row[0], Place)
        return self.page(query, rows, lambda row: _show(row[0].rank, row[1]))


ROUTES: list[Route] = [Route("/leaderboards/{game}", Leaderboard)]
