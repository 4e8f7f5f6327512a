"""A match's stream in the event store."""

from collections.abc import Sequence

from events import store
from events.order import Recorded
from games.engine.game import Game
from games.record import codec
from games.record.events import Event
from games.record.fold import Replay
from server.matches.storage.editions import ruleset_for

MATCHES = "m:"
ANCESTORS = "a:"
"""The matches that an imported fork came from. They are kept for its export, and cannot be visited."""


def match_of(event: Recorded) -> str:
    return event.stream.removeprefix(MATCHES)


def append(stream: str, events: Sequence[Event], *, game: Game) -> None:
    store.append(stream, encoded(game, events))


def encoded(game: Game, events: Sequence[Event]) -> list[store.Stored]:
    schema = codec.schema_of(game)
    return [store.Stored(e.version, e.type, schema, e.at, codec.encode(e.change)) for e in events]


def read(game: Game, match_id: str, after: int, until: int = store.LAST_VERSION) -> list[Event]:
    return _decoded(game, store.read(MATCHES + match_id, after, until))


def replay(match_id: str, until: int = store.LAST_VERSION) -> Replay:
    """A match that is known to exist, folded up to a version."""
    first, *rest = store.read(MATCHES + match_id, 0, until) or store.read(ANCESTORS + match_id, 0, until)
    created = codec.decode_created(first.schema, first.body)
    ruleset = ruleset_for(created)
    return Replay(match_id, Event(1, first.at, created), ruleset).extend(_decoded(ruleset.game, rest))


def _decoded(game: Game, rows: Sequence[store.Stored]) -> list[Event]:
    return [Event(row.version, row.at, codec.decode(game, row.type, row.schema, row.body)) for row in rows]
