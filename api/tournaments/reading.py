"""A tournament, its standings and its rounds."""

from functools import partial
from typing import Annotated, Literal

from django.http import HttpResponse
from msgspec import Meta
from rest_framework.request import Request
from rest_framework.response import Response

from api.http.authentication import caller_of, reader_of
from api.http.endpoint import Endpoint
from api.http.inputs import Input
from api.http.operation import Media, Operation
from api.http.pages import Cursor, Keyset, Limit, Page, PageQuery
from api.tournaments.spreadsheet import as_csv
from games.tournament.history import TournamentChange
from games.tournament.standings import TIE_BREAKS
from games.tournament.views import TournamentRound, TournamentStanding
from server.accounts.lists import SortKey, sort_key
from server.tournaments import entries, reads

Invite = Annotated[str, Meta(description="The tournament's `invite`, which opens a private one.")]
_Place = Annotated[int, Meta(ge=0)]


class TournamentQuery(Input, frozen=True):
    invite: Invite | None = None


class StandingsQuery(TournamentQuery, frozen=True):
    format: Annotated[Literal["json", "csv"], Meta(description="`csv` is the whole table.")] = "json"
    limit: Limit = 200
    cursor: Cursor | None = None


class HistoryQuery(TournamentQuery, frozen=True):
    limit: Limit = 50
    cursor: Cursor | None = None


class RoundsQuery(TournamentQuery, frozen=True):
    round: Annotated[int, Meta(ge=1, description="Only this round.")] | None = None
    limit: Limit = 50
    cursor: Cursor | None = None


class ReadTournament(Endpoint):
    @Operation("getTournament", {200: reads.Tournament}, query=TournamentQuery, cost="light")
    def get(self, request: Request, id: str, query: TournamentQuery) -> Response:
        """Read a tournament."""
        account = reader_of(request)
        [found] = reads.with_names([reads.visible(id, account, query.invite)])
        return Response(found.shown_to(account))


class Standings(Endpoint):
    @Operation(
        "listStandings",
        {200: (Page[TournamentStanding], Media("text/csv", "The table."))},
        query=StandingsQuery,
        cost="light",
    )
    def get(self, request: Request, id: str, query: StandingsQuery) -> HttpResponse:
        """List a tournament's entrants, the leader first."""
        summary = reads.visible(id, reader_of(request), query.invite)
        if query.format == "csv":
            table = [row for _, row in reads.standings(summary)]
            sheet = as_csv(table, TIE_BREAKS[reads.settings_of(summary).format])
            saved = {"Content-Disposition": f'attachment; filename="standings-{summary.id}.csv"'}
            return HttpResponse(sheet, "text/csv; charset=utf-8", headers=saved)
        rows = Keyset(partial(reads.standings, summary), lambda row: row[0], _Place)
        return self.page(query, rows, lambda row: row[1])


class Rounds(Endpoint):
    @Operation("listRounds", {200: Page[TournamentRound]}, query=RoundsQuery, cost="replay")
    def get(self, request: Request, id: str, query: RoundsQuery) -> Response:
        """List the rounds that have been drawn, with their pairings, matches, byes and walkovers."""
        summary = reads.visible(id, reader_of(request), query.invite)
        rows = Keyset(partial(reads.rounds, summary, query.round), lambda row: row.round, _Place)
        return self.page(query, rows, lambda row: row)


class History(Endpoint):
    @Operation("listTournamentHistory", {200: Page[TournamentChange]}, query=HistoryQuery, cost="replay")
    def get(self, request: Request, id: str, query: HistoryQuery) -> Response:
        """List a tournament's changes, the latest first."""
        summary = reads.visible(id, reader_of(request), query.invite)
        rows = Keyset(partial(reads.changes, summary), lambda row: row.version, _Place)
        return self.page(query, rows, lambda row: row)


class OwnEntries(Endpoint):
    @Operation("listMyEntries", {200: Page[entries.OwnEntry]}, "read", query=PageQuery, cost="light")
    def get(self, request: Request, query: PageQuery) -> Response:
        """List where you stand in each tournament that you have entered, until ten minutes after its end."""
        fetch = partial(entries.listed, caller_of(request).id)
        rows = Keyset(fetch, lambda row: sort_key(row.tournament), SortKey)
        return self.page(query, rows, lambda row: row)
