"""Messages at a table."""

from datetime import datetime
from functools import partial
from typing import Annotated

from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response

from api.http.authentication import caller_of
from api.http.endpoint import Endpoint
from api.http.idempotency import once, replay_headers
from api.http.inputs import Input
from api.http.operation import Operation
from api.http.pages import Keyset, Page, PageQuery
from api.http.routes import Route
from server.accounts import names
from server.accounts.rates import Policy
from server.chat import messages, models


class NewMessage(Input, frozen=True):
    text: Annotated[str, Meta(min_length=1, max_length=messages.LONGEST, examples=["Good luck!"])]


class Message(Struct):
    """`text` is plain text, to be shown as it is. `name` is what its author is called now."""

    id: str
    match_id: str
    account_id: str
    name: str
    text: str
    at: datetime


def show_message(message: models.Message) -> Message:
    name = names.shown(message.account)
    return Message(message.id, message.match_id, message.account_id, name, message.text, message.at)


class MessagesView(Endpoint):
    @Operation("listMessages", {200: Page[Message]}, "read", query=PageQuery, cost="light")
    def get(self, request: Request, id: str, query: PageQuery) -> Response:
        """List what was said at a table where you have a seat, oldest first."""
        rows = Keyset(partial(messages.listed, caller_of(request).id, id), lambda row: row.number, int)
        return self.page(query, rows, show_message)

    @Operation(
        "postMessage",
        {201: Message},
        "play",
        body=NewMessage,
        headers={"Idempotency-Key": "Any text of yours. For 24 hours, a repeat says nothing again."},
        cost="light",
        per_account=[Policy("new_messages", 30, 60)],
    )
    def post(self, request: Request, id: str, body: NewMessage) -> Response:
        """Say something to the others who have a seat, before, during or after the match."""
        post = partial(messages.post, caller_of(request).id, id, body.text)
        message, replayed = once(request, ["message", id, body], post, messages.find)
        return Response(show_message(message), 201, headers=replay_headers(replayed))


ROUTES = [Route("/matches/{id}/messages", MessagesView)]
