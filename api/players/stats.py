"""A player's statistics."""

from typing import Annotated

from msgspec import Meta
from rest_framework.request import Request
from rest_framework.response import Response

from api.http.authentication import reader_of
from api.http.endpoint import Endpoint
from api.http.inputs import Input
from api.http.operation import Operation
from games.catalog import GAMES
from games.engine.errors import Invalid
from games.server.accounts import names
from games.server.accounts.rates import Policy
from games.server.matches.reads.filters import player_id
from games.server.stats import reads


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
        cost="replay",
        per_account=[Policy("stats", 120, 60)],
        reads_endings=True,
    )
    def get(self, request: Request, name: str, query: StatsQuery) -> Response:
        """Sum up an account's finished matches that you could list, without imports and forks."""
        account = names.require(name)
        opponent = None if query.opponent is None else player_id(query.opponent, "opponent")
        if opponent == "":
            raise Invalid(names.why_unknown(str(query.opponent)), "opponent")
        return Response(reads.of(account.id, reader_of(request), query.game, opponent))
