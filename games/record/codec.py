"""Events as JSON and back, whichever release wrote them.

To change the shape of an event, action or fact: raise `SCHEMA`, and add to `UPCASTS` a function that
turns an event of the former schema into one of the new. Stored events and exports both pass through.
"""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

import msgspec

from games.engine.game import Game
from games.record.events import TYPES, Acted, AnyChange, Created, Started

SCHEMA = 1

UPCASTS: dict[int, Callable[[str, str, dict[str, Any]], dict[str, Any]]] = {}
"""For each former schema, a function from the game's id, the event's type and its body to the next body."""


class FromTheFuture(Exception):
    def __init__(self, schema: int) -> None:
        super().__init__(f"Events of schema {schema} need a later release; this one reads up to {SCHEMA}.")


def encode(change: AnyChange) -> str:
    return msgspec.json.encode(change).decode()


def decode(game: Game, kind: str, schema: int, body: str) -> AnyChange:
    if schema != SCHEMA:
        body = msgspec.json.encode(upcast(game.id, kind, schema, msgspec.json.decode(body))).decode()
    return _decoders(game)[kind].decode(body)


def decode_created(schema: int, body: str) -> Created:
    """The first event, which says what game the others belong to."""
    data = msgspec.json.decode(body)
    return msgspec.convert(upcast(data["game"], "created", schema, data), Created)


def upcast(game: str, kind: str, schema: int, body: dict[str, Any]) -> dict[str, Any]:
    if schema > SCHEMA:
        raise FromTheFuture(schema)
    for former in range(schema, SCHEMA):
        body = UPCASTS[former](game, kind, body)
    return body


@cache
def types_of(game: Game) -> Mapping[str, Any]:
    """Each event type's body, with the game's own actions and facts."""
    generic: dict[Any, Any] = {Started: game.fact_type, Acted: (game.action_type, game.fact_type)}
    bodies: dict[Any, str] = dict(TYPES)
    return {name: body[generic[body]] if body in generic else body for body, name in bodies.items()}


@cache
def _decoders(game: Game) -> Mapping[str, msgspec.json.Decoder[AnyChange]]:
    return {name: msgspec.json.Decoder(body) for name, body in types_of(game).items()}
