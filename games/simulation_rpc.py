"""`Simulation` as JSON-RPC 2.0, for bots in other languages. docs/bot-tools.md describes it."""

import logging
from enum import IntEnum
from itertools import count
from random import Random
from typing import Any, Literal, TypeAlias

import msgspec
from msgspec import UNSET, Struct, UnsetType

from games.engine.errors import Invalid
from games.engine.game import Level
from games.engine.rules import Viewer
from games.engine.strict import convert
from games.simulation import IllegalAction, Json, Simulation

logger = logging.getLogger(__name__)

MAX_POSITIONS = 100_000

Id: TypeAlias = int | float | str | None


class Code(IntEnum):
    PARSE_ERROR = -32700
    INVALID_REQUEST = -32600
    METHOD_NOT_FOUND = -32601
    INVALID_PARAMS = -32602
    INTERNAL_ERROR = -32603
    ILLEGAL_ACTION = -32001
    TOO_MANY_POSITIONS = -32002


class Positions:
    """The positions that a caller holds, by their handles."""

    class Full(Exception):
        pass

    def __init__(self, most: int = MAX_POSITIONS) -> None:
        self._most = most
        self._held: dict[int, Simulation] = {}
        self._handles = count(1)

    def __getitem__(self, handle: int) -> Simulation:
        try:
            return self._held[handle]
        except KeyError:
            raise Invalid(f"There is no position {handle}: it was dropped, or never made.") from None

    def add(self, game: Simulation) -> Json:
        if len(self._held) >= self._most:
            raise self.Full(f"The engine holds {self._most:,} positions, which is its limit. `drop` some.")
        handle, seat = next(self._handles), game.to_act
        result = game.result if seat is None else None
        self._held[handle] = game
        return {"position": handle, "to_act": seat, "legal_actions": game.legal_actions, "result": result}

    def drop(self, handle: int) -> None:
        self._held.pop(handle, None)


class Method(Struct, forbid_unknown_fields=True):
    """The fields are a method's parameters."""

    def run(self, held: Positions) -> Any:
        raise NotImplementedError


class New(Method):
    game: str
    seats: int
    seed: str | int | None = None
    options: Json | None = None
    edition: str | Json | None = None

    def run(self, held: Positions) -> Json:
        return held.add(Simulation.new(self.game, self.seats, self.seed, self.options, self.edition))


class FromMatch(Method):
    match: Json
    events: list[Json] | None = None
    seed: str | int | None = None
    edition: str | Json | None = None

    def run(self, held: Positions) -> Json:
        rng = None if self.seed is None else Random(self.seed)
        return held.add(Simulation.from_match(self.match, self.events or (), rng, self.edition))


class Step(Method):
    position: int
    action: Any

    def run(self, held: Positions) -> Json:
        return held.add(held[self.position].step(self.action))


class View(Method):
    position: int
    seat: Viewer

    def run(self, held: Positions) -> Any:
        return held[self.position].view(self.seat)


class Evaluate(Method):
    position: int

    def run(self, held: Positions) -> Json:
        return {"values": held[self.position].evaluate()}


class Choose(Method):
    position: int
    level: Level

    def run(self, held: Positions) -> Json:
        return {"action": held[self.position].choose(self.level)}


class Drop(Method):
    positions: list[int]

    def run(self, held: Positions) -> None:
        for handle in self.positions:
            held.drop(handle)


METHODS: dict[str, type[Method]] = {
    "new": New,
    "from_match": FromMatch,
    "step": Step,
    "view": View,
    "evaluate": Evaluate,
    "choose": Choose,
    "drop": Drop,
}


class _Request(Struct):
    jsonrpc: Literal["2.0"]
    method: str
    params: Any = {}
    id: Id | UnsetType = UNSET


def answer(line: bytes, held: Positions) -> Json | list[Json] | None:
    """The response to a request or a batch. Notifications, which have no `id`, get none."""
    try:
        message = msgspec.json.decode(line)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as fault:
        return error(None, Code.PARSE_ERROR, f"The line is not JSON in UTF-8: {fault}.")
    if isinstance(message, list) and message:
        return [response for each in message if (response := _respond(each, held))] or None
    return _respond(message, held)


def error(request_id: Id, code: Code, message: str) -> Json:
    return {"jsonrpc": "2.0", "id": request_id, "error": {"code": code, "message": message}}


def _respond(message: Any, held: Positions) -> Json | None:
    try:
        request: _Request = convert(message, _Request)
    except Invalid as fault:
        # A caller may be waiting for this id.
        given = message.get("id") if isinstance(message, dict) else None
        request_id = given if type(given) in (int, float, str) else None
        return error(request_id, Code.INVALID_REQUEST, f"This is no JSON-RPC 2.0 request: {fault}")
    if request.id is UNSET:
        _call(None, request.method, request.params, held)
        return None
    return _call(request.id, request.method, request.params, held)


def _call(request_id: Id, method: str, params: Any, held: Positions) -> Json:
    if method not in METHODS:
        return error(request_id, Code.METHOD_NOT_FOUND, f"The method must be one of {', '.join(METHODS)}.")
    try:
        return {"jsonrpc": "2.0", "id": request_id, "result": convert(params, METHODS[method]).run(held)}
    except Invalid as fault:
        return error(request_id, Code.INVALID_PARAMS, str(fault))
    except IllegalAction as fault:
        return error(request_id, Code.ILLEGAL_ACTION, str(fault))
    except Positions.Full as fault:
        return error(request_id, Code.TOO_MANY_POSITIONS, str(fault))
    except Exception as fault:
        logger.exception("`%s` failed", method)
        return error(request_id, Code.INTERNAL_ERROR, f"The game raised {type(fault).__name__}: {fault}")
