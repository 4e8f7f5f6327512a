"""Events as JSON and back, whichever release wrote them.

To change the shape of a game's actions, facts or options, add to that game's `upcasts`. To change what all
games' events share, raise `SCHEMA` and add to `UPCASTS`. Stored events and exports both pass through.
"""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

import msgspec

from games.catalog import installed
from games.engine.game import Game
from games.record.events import TYPES, Acted, AnyChange, Created, Started

SCHEMA = 1

UPCASTS: dict[int, Callable[[str, str, dict[str, Any]], dict[str, Any]]] = {}
"""For each former schema, a function from the game's id, the event's type and its body to the next body."""

_PER_UPCAST = 100


class FromTheFuture(Exception):
    def __init__(self, schema: int, known: int = SCHEMA) -> None:
        super().__init__(f"Events of schema {schema} need a later release; this one reads up to {known}.")


def schema_of(game: Game) -> int:
    """The number stored with the game's events: `SCHEMA`, and a hundred for each of its own upcasts."""
    return SCHEMA + _PER_UPCAST * len(game.upcasts)


def require_known(game: Game, schema: int) -> None:
    if schema > schema_of(game) or not 1 <= schema % _PER_UPCAST <= SCHEMA:
        raise FromTheFuture(schema, schema_of(game))


def encode(change: AnyChange) -> str:
    return msgspec.json.encode(change).decode()


def decode(game: Game, kind: str, schema: int, body: str) -> AnyChange:
    if schema != schema_of(game):
        body = msgspec.json.encode(upcast(game, kind, schema, msgspec.json.decode(body))).decode()
    return _decoders(game)[kind].decode(body)


def decode_created(schema: int, body: str) -> Created:
    """The first event, which says what game the others belong to."""
    data = msgspec.json.decode(body)
    return msgspec.convert(upcast(data["game"], "created", schema, data), Created)


def upcast(game: Game | str, kind: str, schema: int, body: dict[str, Any]) -> dict[str, Any]:
    game = installed(game) if isinstance(game, str) else game
    require_known(game, schema)
    own, shared = divmod(schema, _PER_UPCAST)
    for former in range(shared, SCHEMA):
        body = UPCASTS[former](game.id, kind, body)
    for step in game.upcasts[own:]:
        body = step(kind, body)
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
