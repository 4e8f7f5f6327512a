"""Snapshots of earlier versions, so that reading an old version folds only a few events.

They are a cache. Moves leave them as they pass, a read makes any that it misses, and `rebuild` drops them.
"""

from contextlib import suppress
from functools import partial

from django.db import Error

from events.sql import after_commit, query
from games.catalog import installed
from games.engine.game import Game
from games.record import fold
from games.record.events import Event, Undone
from games.record.match import AnyMatch
from games.record.ruleset import Ruleset
from server.matches.storage import log, snapshots

EVERY = 24


def keep_if_due(match: AnyMatch, former_version: int) -> None:
    if match.version // EVERY > former_version // EVERY:
        after_commit(partial(_keep, match))


def at(ruleset: Ruleset, match_id: str, version: int) -> tuple[AnyMatch, Event]:
    """A match as it stood at a version that it is known to have reached, and that version's event."""
    game = ruleset.game
    before = version
    # An undo returns to a position that the fold must have passed, which may take an earlier checkpoint.
    while match := _latest(game, match_id, before):
        events = log.read(game, match_id, match.version, version)
        if len(events) > 2 * EVERY and before == version:
            break
        if found := _folded(match, events, ruleset):
            return found, events[-1]
        before = match.version
    replay = log.replay(match_id, 1)
    for event in log.read(game, match_id, 1, version):
        replay.add(event)
        keep_if_due(replay.match, event.version - 1)
    return replay.match, replay.events[-1]


def forget_all() -> None:
    query("DELETE FROM checkpoint")


def _folded(match: AnyMatch, events: list[Event], ruleset: Ruleset) -> AnyMatch | None:
    """None if an undo takes back an action from before these events."""
    positions = {}
    for event in events:
        positions[event.version], earlier = match.position, None
        if isinstance(event.change, Undone) and (earlier := positions.get(event.change.undoes)) is None:
            return None
        match = fold.apply(match, event, ruleset, earlier)
    return match


def _latest(game: Game, match_id: str, before: int) -> AnyMatch | None:
    rows = query(
        "SELECT layout, body FROM checkpoint WHERE match = %s AND version < %s ORDER BY version DESC LIMIT 1",
        (match_id, before),
    )
    return snapshots.decode(game, *rows[0]) if rows else None


def _keep(match: AnyMatch) -> None:
    """The move is stored by now, so a database that fails here must not fail its answer."""
    layout = snapshots.layout(installed(match.settings.game))
    with suppress(Error):
        query(
            "INSERT INTO checkpoint (match, version, layout, body) VALUES (%s, %s, %s, %s)"
            " ON CONFLICT (match, version) DO UPDATE SET layout = excluded.layout, body = excluded.body"
            " RETURNING set_config('synchronous_commit', 'off', true)",
            (match.id, match.version, layout, snapshots.encode(match)),
        )
