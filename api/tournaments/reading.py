"""A tournament, its standings and its rounds."""

from functools import partial
from typing import Annotated

from msgspec import Meta
from rest_framework.request import Request
from rest_framework.response import Response

from api.http.authentication import reader_of
from api.http.endpoint import Endpoint
from api.http.inputs import Input
from api.http.operation import Operation
from api.http.pages import Cursor, Keyset, Limit, Page
from games.tournament.views import TournamentRound, TournamentStanding
from server.tournaments import reads

Invite = Annotated[str, Meta(description="The tournament's `invite`, which opens a private one.")]
_Place = Annotated[int, Meta(ge=0)]


class TournamentQuery(Input, frozen=True):
    invite: Invite | None = None


class StandingsQuery(TournamentQuery, frozen=True):
    limit: Limit = 200
    cursor: Cursor | None = None


class RoundsQuery(TournamentQuery, frozen=True):
    round: Annotated[int, Meta(ge=1, description="Only this round.")] | None = None
    limit: Limit = 50
    cursor: Cursor | None = None


class OneTournament(Endpoint):
    @Operation("getTournament", {200: reads.Tournament}, query=TournamentQuery, cost="light")
    def get(self, request: Request, id: str, query: TournamentQuery) -> Response:
        """Read a tournament."""
        account = reader_of(request)
        [found] = reads.with_names([reads.visible(id, account, query.invite)])
        return Response(found.shown_to(account))


class Standings(Endpoint):
    @Operation("listStandings", {200: Page[TournamentStanding]}, query=StandingsQuery, cost="replay")
    def get(self, request: Request, id: str, query: StandingsQuery) -> Response:
        """List a tournament's entrants, the leader first."""
        table = list(enumerate(reads.standings(reads.visible(id, reader_of(request), query.invite)), 1))
        rows = Keyset(lambda after, count: table[after:][:count], lambda row: row[0], _Place)
        return self.page(query, rows, lambda row: row[1])


class Rounds(Endpoint):
    @Operation("listRounds", {200: Page[TournamentRound]}, query=RoundsQuery, cost="replay")
    def get(self, request: Request, id: str, query: RoundsQuery) -> Response:
        """List the rounds that have been drawn, with their pairings, matches, byes and walkovers."""
        summary = reads.visible(id, reader_of(request), query.invite)
        rows = Keyset(partial(reads.rounds, summary, query.round), lambda row: row.round, _Place)
        return self.page(query, rows, lambda row: row)
