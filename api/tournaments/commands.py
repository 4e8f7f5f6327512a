"""Listing and creating tournaments, entering them, and the organizer's commands."""

from functools import partial
from typing import Annotated

import msgspec
from msgspec import Meta
from rest_framework.request import Request
from rest_framework.response import Response

from api.http.authentication import caller_of, reader_of
from api.http.endpoint import Endpoint
from api.http.idempotency import once, replay_headers
from api.http.inputs import Input, in_utc
from api.http.operation import Operation
from api.http.pages import Cursor, Limit, Page, newest_first
from api.http.routes import PREFIX
from api.tournaments.reading import Invite
from games.tournament.settings import Settings
from server.accounts.rates import Policy
from server.tournaments import commands, reads
from server.tournaments.reads import Tournament

_ENTRIES = [Policy("tournament_joins", 120, 60)]


class NewTournament(Settings, frozen=True, kw_only=True):
    """Without `starts_at`, it waits for its organizer to start it."""

    name: Annotated[str, Meta(min_length=1, max_length=100)]

    def settings(self) -> Settings:
        given = msgspec.structs.asdict(self)
        return Settings(**{field: in_utc(given[field]) for field in Settings.__struct_fields__})


class TournamentEntry(Input, frozen=True):
    bot: Annotated[str, Meta(description="A bot of the caller's, in place of the caller.")] | None = None
    invite: Invite | None = None


class TournamentRemoval(Input, frozen=True):
    username: Annotated[str, Meta(description="An entrant's name or id, or such as `ai:easy`.")]


class ListQuery(reads.Filters, frozen=True):
    limit: Limit = 50
    cursor: Cursor | None = None


class Tournaments(Endpoint):
    @Operation("listTournaments", {200: Page[Tournament]}, query=ListQuery, cost="light")
    def get(self, request: Request, query: ListQuery) -> Response:
        """List public tournaments and your own, newest first."""
        return self.page(
            query, newest_first(partial(reads.listed, reader_of(request), query)), lambda row: row
        )

    @Operation(
        "createTournament",
        {201: Tournament},
        "play",
        body=NewTournament,
        headers={"Idempotency-Key": "Any text of yours. For 24 hours, a repeat answers with the same one."},
        cost="light",
        per_account=[Policy("new_tournaments", 60, 3_600)],
    )
    def post(self, request: Request, body: NewTournament) -> Response:
        """Create a tournament. Its organizer plays only if they join it."""
        caller = caller_of(request)
        made, replayed = once(
            request,
            ["tournament", body],
            lambda: commands.create(caller, body.name, body.settings()),
            lambda id: reads.find(id).shown_to(caller.id),
        )
        location = {"Location": f"{PREFIX}/tournaments/{made.id}"}
        return Response(made, 201, headers=replay_headers(replayed) | location)


class Join(Endpoint):
    @Operation(
        "joinTournament", {200: Tournament}, "play", body=TournamentEntry, cost="replay", per_account=_ENTRIES
    )
    def post(self, request: Request, id: str, body: TournamentEntry) -> Response:
        """Enter an open tournament, or enter a bot of yours.

        Its matches start without being accepted, and arrive on `/me/stream`.
        """
        return Response(commands.join(caller_of(request), id, body.bot, body.invite))


class Leave(Endpoint):
    @Operation("leaveTournament", {200: Tournament}, "play", body=TournamentEntry, cost="replay")
    def post(self, request: Request, id: str, body: TournamentEntry) -> Response:
        """Leave a tournament, or take a bot of yours out.

        Matches under way are played out, and the rest are lost by walkover.
        """
        return Response(commands.leave(caller_of(request), id, body.bot, body.invite))


class Start(Endpoint):
    @Operation("startTournament", {200: Tournament}, "play", cost="replay", reads_results=True)
    def post(self, request: Request, id: str) -> Response:
        """Start your tournament. Its first matches follow in a moment."""
        return Response(commands.start(caller_of(request), id))


class Cancel(Endpoint):
    @Operation("cancelTournament", {200: Tournament}, "play", cost="replay")
    def post(self, request: Request, id: str) -> Response:
        """Cancel your tournament. Matches under way are played out."""
        return Response(commands.cancel(caller_of(request), id))


class Remove(Endpoint):
    @Operation("removeEntrant", {200: Tournament}, "play", body=TournamentRemoval, cost="replay")
    def post(self, request: Request, id: str, body: TournamentRemoval) -> Response:
        """Put an entrant out of your tournament, for good."""
        return Response(commands.remove(caller_of(request), id, body.username))
