"""Waiting to be paired."""

from datetime import datetime
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response

from api.http.authentication import caller_of
from api.http.endpoint import Endpoint
from api.http.inputs import Input
from api.http.operation import Operation
from api.http.pages import Keyset, Page, PageQuery
from api.http.routes import Route
from server.queue import entries
from server.queue.entries import Opponents, Pace
from server.queue.models import Entry


class NewQueueEntry(Input, frozen=True):
    """The match that the caller waits for."""

    game: str
    players: Annotated[int, Meta(description="Seats in the match, the caller's included.")] = 2
    rated: bool = False
    pace: Pace = "live"
    opponents: Annotated[Opponents | None, Meta(description="By default, the caller's own kind.")] = None
    renews: Annotated[str | None, Meta(description="An entry's id. It is renewed, and none is made.")] = None


class QueueEntry(Struct):
    """A wish for one match. It is gone once it is paired, or at `expires_at` unless posted again."""

    id: str
    game: str
    players: int
    rated: bool
    pace: Pace
    opponents: Opponents
    created_at: datetime
    expires_at: datetime


def _show(entry: Entry) -> QueueEntry:
    return msgspec.convert(entry, QueueEntry, from_attributes=True)


class Queue(Endpoint):
    @Operation("listQueueEntries", {200: Page[QueueEntry]}, scope="read", query=PageQuery, cost="light")
    def get(self, request: Request, query: PageQuery) -> Response:
        """List your entries that still wait."""
        account = caller_of(request).id
        rows = Keyset(lambda after, count: entries.listed(account, count, after), lambda entry: entry.id, str)
        return self.page(query, rows, _show)

    @Operation(
        "enterQueue", {200: QueueEntry, 201: QueueEntry}, scope="play", body=NewQueueEntry, cost="light"
    )
    def post(self, request: Request, body: NewQueueEntry) -> Response:
        """Wait to be paired by rating.

        The match arrives on `/me/stream`. The same body again renews the entry, and answers 200.
        With `renews` it is `not_found` once that entry is paired, so one search gives one match.
        """
        caller = caller_of(request)
        if body.renews is not None:
            return Response(_show(entries.renew(caller.id, body.renews)))
        entry, is_new = entries.enter(caller, body.game, body.players, body.rated, body.pace, body.opponents)
        return Response(_show(entry), 201 if is_new else 200)

    @Operation("leaveQueue", {204: None}, scope="play", cost="light")
    def delete(self, request: Request) -> Response:
        """Withdraw all your entries."""
        entries.clear(caller_of(request).id)
        return Response(status=204)


class QueuedEntry(Endpoint):
    @Operation("withdrawQueueEntry", {204: None}, scope="play", cost="light")
    def delete(self, request: Request, id: str) -> Response:
        """Withdraw one entry."""
        entries.withdraw(caller_of(request).id, id)
        return Response(status=204)


ROUTES: list[Route] = [Route("/queue", Queue), Route("/queue/{id}", QueuedEntry)]
