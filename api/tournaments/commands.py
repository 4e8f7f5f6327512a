"""Listing and creating tournaments, entering them, and the organizer's commands."""

from functools import partial
from typing import Annotated, Any, get_type_hints

import msgspec
from msgspec import UNSET, Meta, UnsetType
from rest_framework.request import Request
from rest_framework.response import Response

from api.http.authentication import caller_of, reader_of
from api.http.endpoint import Endpoint
from api.http.idempotency import once, replay_headers
from api.http.inputs import Input, in_utc
from api.http.operation import Operation
from api.http.pages import Cursor, Limit, Page, newest_first
from api.http.routes import PREFIX
from api.tournaments.reading import Invite, ReadTournament
from games.tournament.settings import Settings
from server.accounts.rates import Policy
from server.tournaments import commands, reads
from server.tournaments.reads import Tournament

_ENTRIES = [Policy("tournament_joins", 120, 60)]
_EDITS = [Policy("tournament_edits", 120, 3_600)]


class NewTournament(Settings, frozen=True, kw_only=True):
    """Without `starts_at`, it waits for its organizer to start it."""

    name: Annotated[str, Meta(min_length=1, max_length=100)]

    def settings(self) -> Settings:
        given = msgspec.structs.asdict(self)
        return Settings(**{field: in_utc(given[field]) for field in Settings.__struct_fields__})


TournamentChanges: Any = msgspec.defstruct(
    "TournamentChanges",
    [
        (name, kind | UnsetType, UNSET)
        for name, kind in get_type_hints(NewTournament, include_extras=True).items()
    ],
    bases=(Input,),
    namespace={"__doc__": "Whatever is left out stays as it is."},
    frozen=True,
)


class RoundCall(Input, frozen=True):
    round: Annotated[int, Meta(ge=1, description="The tournament's `next_round`.")]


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


class OneTournament(ReadTournament):
    @Operation(
        "editTournament", {200: Tournament}, "play", body=TournamentChanges, cost="replay", per_account=_EDITS
    )
    def patch(self, request: Request, id: str, body: Any) -> Response:
        """Change your tournament. Its entrants are told.

        Once it has started, only `name` and `round_start` can change.
        """
        given = {
            name: in_utc(each) for name, each in msgspec.structs.asdict(body).items() if each is not UNSET
        }
        return Response(commands.edit(caller_of(request), id, given.pop("name", None), given))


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

        Matches under way are resigned, and the rest are lost by walkover.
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
        """Put an entrant out of your tournament. They rank below all others."""
        return Response(commands.remove(caller_of(request), id, body.username))


class Readmit(Endpoint):
    @Operation(
        "readmitEntrant", {200: Tournament}, "play", body=TournamentRemoval, cost="replay", per_account=_EDITS
    )
    def post(self, request: Request, id: str, body: TournamentRemoval) -> Response:
        """Take back one who was removed, left or was absent, for the matches still to be drawn or started."""
        return Response(commands.readmit(caller_of(request), id, body.username))


class NextRound(Endpoint):
    @Operation("startRound", {200: Tournament}, "play", body=RoundCall, cost="replay")
    def post(self, request: Request, id: str, body: RoundCall) -> Response:
        """Start the round that your tournament waits for. Its matches follow in a moment."""
        return Response(commands.call_round(caller_of(request), id, body.round))
