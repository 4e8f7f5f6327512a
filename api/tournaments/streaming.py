"""Following a tournament as server-sent events."""

import time
from contextlib import suppress
from functools import partial
from typing import Literal

import msgspec
from django.http import HttpResponse
from msgspec import Struct
from rest_framework.request import Request

from api.http.authentication import BearerAuthentication, TicketAuthentication, reader_of
from api.http.deferred import Deferred, ResponseWriter
from api.http.endpoint import Endpoint
from api.http.operation import Media, Operation
from api.streams import following
from api.streams.hub import HUB
from api.streams.reads import shared
from api.streams.views import EVENTS, Ping, Ticket, client_of
from api.streams.watchers import Client, Watcher
from api.tournaments.reading import TournamentQuery
from server.announcements import Topic
from server.database import DATABASE_DOWN
from server.tournaments import reads

_POLL_SECONDS = 5
"""For a notification that was lost."""
_GATHER_SECONDS = 0.05


class TournamentMessage(Struct):
    """One server-sent event, pings aside. `data` is the `Tournament` as JSON, and `id` its version."""

    event: Literal["tournament"]
    data: str
    id: str


class TournamentStreamQuery(TournamentQuery, frozen=True):
    ticket: Ticket | None = None
    ping: Ping = False


class TournamentStream(Endpoint):
    authentication_classes = [BearerAuthentication, TicketAuthentication]

    @Operation(
        "streamTournament",
        {200: Media(EVENTS, "`tournament`, at once and after each change.", TournamentMessage), 204: None},
        query=TournamentStreamQuery,
        headers={"Last-Event-ID": "The version that you have."},
        cost="light",
    )
    def get(self, request: Request, id: str, query: TournamentStreamQuery) -> HttpResponse:
        """Follow a tournament as server-sent events.

        Changes that come close together are sent as one. The stream closes once the tournament and its
        matches have ended, and answers 204 to a client that has seen that.
        """
        account = reader_of(request)
        summary = reads.visible(id, account, query.invite)
        if summary.settled and request.META.get("HTTP_LAST_EVENT_ID") == str(summary.version):
            return HttpResponse(status=204)
        follow = partial(
            _follow, client=client_of(request), id=id, account=account, invite=query.invite, ping=query.ping
        )
        return Deferred(follow, EVENTS)


async def _follow(
    writer: ResponseWriter, client: Client, id: str, account: str | None, invite: str | None, ping: bool
) -> None:
    key, written = Topic("tournament", id), time.monotonic()
    with HUB.watching(Watcher(client, key)) as watcher:
        await writer.write(following.RETRY)
        while not watcher.closed:
            with suppress(*DATABASE_DOWN):
                found = await shared(reads.find, id, gather_seconds=_GATHER_SECONDS)
                if not reads.may_see(found.summary, account, invite):
                    break
                if (version := found.summary.version) != watcher.seen.get(key):
                    shown = msgspec.json.encode(found.shown_to(account))
                    await writer.write(following.frame(b"tournament", shown, version))
                    watcher.seen[key], written = version, time.monotonic()
                if found.summary.settled:
                    break
            if time.monotonic() - written >= following.QUIET_SECONDS:
                await writer.write(following.sign_of_life(ping))
                written = time.monotonic()
            await watcher.changes(_POLL_SECONDS)
    await writer.write(b"", more=False)
