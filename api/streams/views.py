"""Opening a stream or a long poll. Up to here they are ordinary requests."""

import re
from datetime import datetime
from functools import partial
from typing import Annotated, Literal

from django.http import HttpResponse
from msgspec import UNSET, Meta, Struct, UnsetType
from rest_framework.request import Request

from api.http.authentication import BearerAuthentication, TicketAuthentication, caller_or_none, reader_of
from api.http.deferred import Deferred
from api.http.endpoint import Endpoint
from api.http.inputs import Input
from api.http.operation import Media, Operation
from api.http.throttling import address_of
from api.matches.inputs import Epoch, Include, Version, Viewpoint, included, wants_labels
from api.streams import following
from api.streams.watchers import Client
from games.engine.errors import Invalid
from games.record.views import MatchView
from server.database import clock
from server.matches.reads import feed

EVENTS = "text/event-stream"

Ticket = Annotated[
    str, Meta(description="From `POST /stream-tickets`, for clients that cannot send headers.")
]
Ping = Annotated[
    bool, Meta(description="While it is quiet, send the event `ping`, since `EventSource` hides comments.")
]
StreamInclude = Annotated[
    str,
    Meta(description="`labels` adds those to each match. `chat` sends each new `Message`."),
]


class StreamMessage(Struct):
    """One server-sent event. `data` is JSON, and `id` a version of the match."""

    event: Literal["event", "match", "ready", "chat", "ping"]
    data: str
    id: str | UnsetType = UNSET


class WaitQuery(Viewpoint, frozen=True):
    include: Include = ""
    after: Annotated[Version, Meta(description="Wait for a later version than this.")] | None = None
    timeout: Annotated[float, Meta(ge=0, le=60, description="The most seconds to wait.")] = 30
    epoch: Epoch | None = None


class StreamQuery(Viewpoint, frozen=True):
    include: StreamInclude = ""
    after: (
        Annotated[Version, Meta(description="Start after this version. By default, the latest.")] | None
    ) = None
    ticket: Ticket | None = None
    ping: Ping = False


class AccountStreamQuery(Input, frozen=True):
    include: StreamInclude = ""
    since: (
        Annotated[datetime, Meta(tz=True, description="Also send matches that ended since then.")] | None
    ) = None
    ticket: Ticket | None = None
    ping: Ping = False


class Wait(Endpoint):
    @Operation("waitForMatch", {200: MatchView}, query=WaitQuery, cost="match")
    def get(self, request: Request, id: str, query: WaitQuery) -> HttpResponse:
        """Wait for a match to move on.

        Answers once its version exceeds `after`; without `after`, once you are to act or it has
        ended; at once if `epoch` is not the match's; and in any case after `timeout`.
        """
        want = _want(request, query, wants_labels(query.include))
        update = feed.current(id, want)
        rewound = query.epoch not in (None, update.epoch)
        if rewound or following.is_answer(update, query.after) or not query.timeout:
            return HttpResponse(update.match, "application/json")
        wait = partial(
            following.wait,
            client=client_of(request),
            match=id,
            want=want,
            after=query.after,
            seconds=query.timeout,
        )
        return Deferred(wait, "application/json")


class MatchStream(Endpoint):
    authentication_classes = [BearerAuthentication, TicketAuthentication]

    @Operation(
        "streamMatch",
        {
            200: Media(
                EVENTS,
                "`event` with each `Event`, and `match` with the `Match` after each batch.",
                StreamMessage,
            ),
            204: None,
        },
        query=StreamQuery,
        headers={"Last-Event-ID": "The version of the last event that you have. It overrides `after`."},
        cost="stream",
    )
    def get(self, request: Request, id: str, query: StreamQuery) -> HttpResponse:
        """Follow a match as server-sent events.

        The stream closes after the match's last event, and answers 204 to a client that has it.
        A client that is ahead of the match, as after a restore, is sent all its events again.
        """
        labels, chat = _extras(request, query.include)
        want, after = _want(request, query, labels), query.after
        if last := request.META.get("HTTP_LAST_EVENT_ID"):
            if not re.fullmatch(r"[0-9]{1,10}", last):
                raise Invalid(
                    "Last-Event-ID must be the version of an event.", reason="malformed_last_event_id"
                )
            after = int(last)
        # What the client has missed is read here, in a lane, and not by the threads that all streams share.
        update = feed.current(id, want._replace(after=after))
        if after is not None and after > update.version:
            # A restore has discarded that version, and there is no telling how many before it.
            update = feed.current(id, want._replace(after=0))
        if update.ended and after == update.version:
            return HttpResponse(status=204)
        follow = partial(
            following.follow_match,
            client=client_of(request),
            match=id,
            want=want,
            chat=chat,
            ping=query.ping,
            first=[update],
        )
        return Deferred(follow, EVENTS)


class AccountStream(Endpoint):
    authentication_classes = [BearerAuthentication, TicketAuthentication]

    @Operation(
        "streamMyMatches",
        {
            200: Media(
                EVENTS,
                "`match` with each `Match`; `ready` once; then `match` whenever one changes.",
                StreamMessage,
            )
        },
        "read",
        query=AccountStreamQuery,
        cost="stream",
    )
    def get(self, request: Request, query: AccountStreamQuery) -> HttpResponse:
        """Follow every match that seats or invites you, as server-sent events."""
        since = min(query.since or clock.now(), clock.now())
        labels, chat = _extras(request, query.include)
        follow = partial(
            following.follow_account,
            client=client_of(request),
            since=since,
            labels=labels,
            chat=chat,
            ping=query.ping,
        )
        return Deferred(follow, EVENTS)


def _extras(request: Request, include: str) -> tuple[bool, bool]:
    """Whether a stream has labels, and whether it has chat, which a stranger never hears."""
    names = included(include, "labels", "chat")
    return "labels" in names, "chat" in names and reader_of(request) is not None


def _want(request: Request, query: WaitQuery | StreamQuery, labels: bool) -> feed.FeedRequest:
    return feed.FeedRequest(query.reader(request), client_of(request).token, labels=labels)


def client_of(request: Request) -> Client:
    caller = caller_or_none(request)
    return Client(caller.id, caller.token_id, "") if caller else Client(None, None, address_of(request))
