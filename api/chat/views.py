from functools import partial

from rest_framework.request import Request
from rest_framework.response import Response

from api.chat.shapes import Message, NewMessage, show_message
from api.http.authentication import caller_of
from api.http.endpoint import Endpoint
from api.http.operation import Operation
from api.http.pages import Keyset, Page, PageQuery
from api.http.repeats import once, replay_headers
from games.server.accounts.rates import Policy
from games.server.chat import messages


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
