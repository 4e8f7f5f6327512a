"""Taking part in a match."""

from typing import Annotated, Any

from django.http import HttpResponse
from msgspec import Meta
from rest_framework.request import Request

from api.http.authentication import caller_of
from api.http.endpoint import Endpoint
from api.http.inputs import Input
from api.http.moves import RECEIVED
from api.http.operation import Operation
from api.matches.inputs import Epoch, Invite, MatchAnswer, Version, answer
from api.operations.metrics import PLAYER_MOVES
from games.record.views import MatchView
from server.matches.commands import playing, seats


class Move(Input, frozen=True):
    """An action, with the version of the match for which it was chosen."""

    version: Version
    action: Annotated[dict[str, Any], Meta(extra_json_schema={"x-game": "action"})]
    epoch: Epoch | None = None


class TakeBack(Input, frozen=True):
    version: Version
    epoch: Epoch | None = None


class SeatRequest(Input, frozen=True):
    seat: Annotated[int, Meta(ge=0)] | None = None
    invite: Invite | None = None


class Actions(Endpoint):
    @Operation("act", {200: MatchView}, "play", body=Move, query=MatchAnswer, cost="move", batched=True)
    def post(self, request: Request, id: str, body: Move, query: MatchAnswer) -> HttpResponse:
        """Make a game action.

        The answer comes once the event is committed. Sending the same body again, however much
        later, stores nothing and answers with `Idempotent-Replayed: true`.
        """
        match, replayed = playing.act(
            caller_of(request).id, id, body.version, body.action, request.META[RECEIVED], body.epoch
        )
        if not replayed:
            PLAYER_MOVES.inc()
        return answer(query, match, replayed)


class Undo(Endpoint):
    @Operation("undo", {200: MatchView}, "play", body=TakeBack, query=MatchAnswer, cost="move")
    def post(self, request: Request, id: str, body: TakeBack, query: MatchAnswer) -> HttpResponse:
        """Take back your last action, if it drew nothing and turned up no card."""
        undone = playing.undo(caller_of(request).id, id, body.version, request.META[RECEIVED], body.epoch)
        return answer(query, *undone)


class Join(Endpoint):
    @Operation("joinMatch", {200: MatchView}, "play", body=SeatRequest, query=MatchAnswer, cost="light")
    def post(self, request: Request, id: str, body: SeatRequest, query: MatchAnswer) -> HttpResponse:
        """Take the seat to which you are invited, or an open one."""
        return answer(query, seats.join(caller_of(request).id, id, body.seat, body.invite))


class Leave(Endpoint):
    @Operation("leaveMatch", {200: MatchView}, "play", query=MatchAnswer, cost="light")
    def post(self, request: Request, id: str, query: MatchAnswer) -> HttpResponse:
        """Give up your seat before the start, or abort your match between AI seats.

        The creator's leaving aborts the match, and so does a declined invitation. A match between AI
        seats alone can be left by its creator until it has ended.
        """
        return answer(query, seats.leave(caller_of(request).id, id))


class Resign(Endpoint):
    @Operation("resign", {200: MatchView}, "play", query=MatchAnswer, cost="move")
    def post(self, request: Request, id: str, query: MatchAnswer) -> HttpResponse:
        """Give up all your seats in a running match."""
        return answer(query, playing.resign(caller_of(request).id, id))
