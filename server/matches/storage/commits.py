"""Storing what a command decided. Requests, AI turns and timeouts all end here.

No lock is held while a command decides. The write succeeds only if the match is still at the
version that was read; otherwise the command runs again on the new one.
"""

import logging
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from datetime import datetime
from functools import partial
from typing import NamedTuple

from django.db import transaction

from events import batching, store, wake_ups
from events.sql import after_commit
from games.record import leaving
from games.record.draft import Draft
from games.record.events import Acted, Event, Undone
from games.record.match import AnyMatch
from games.record.moves import GameError
from games.refusal import Refusal
from server.announcements import Topic, announce
from server.matches.storage import checkpoints, log, projections, service_time, snapshots
from server.matches.storage.snapshots import Loaded

logger = logging.getLogger(__name__)

_TRIES = 25


class _Write(NamedTuple):
    before: Loaded
    draft: Draft

    @property
    def stream(self) -> str:
        return log.MATCHES + self.draft.match.id

    @property
    def changes_listing(self) -> bool:
        return not all(isinstance(event.change, Acted | Undone) for event in self.draft.events)


def change(match_id: str, command: Callable[[Draft], None], received: datetime | None = None) -> Loaded:
    """Run a command on a match and store its events, if any. Returns the match as it then is."""
    for _ in range(_TRIES):
        before = snapshots.load(match_id)
        draft = before._replace(moment=service_time.as_of(before.moment, received)).draft()
        try:
            command(draft)
        except GameError as error:
            if abort_for(error, before):
                raise Refusal(
                    "match_not_running",
                    "The game's rules failed, so the match is aborted.",
                    reason="game_error",
                ) from None
        else:
            if after := save(before, draft):
                return after
        batching.pause()
    raise Refusal(
        "unavailable",
        "The match keeps changing. Send the request again.",
        retry_after=1,
        reason="match_contended",
    )


def save(before: Loaded, draft: Draft) -> Loaded | None:
    """Store a draft's events, or return None if the match has moved on since it was loaded."""
    if not draft.events:
        return before
    if not _store(_Write(before, draft)):
        return None
    _announce(draft.match, before.match.accounts)
    checkpoints.keep_if_due(draft.match, before.match.version)
    if draft.match.accounts != before.match.accounts:
        return snapshots.with_accounts(draft.match, draft.ruleset, draft.moment)
    return Loaded(draft.match, before.ruleset, before.people, draft.moment)


def abort_for(error: GameError, before: Loaded) -> Loaded | None:
    """End a match whose game cannot go on from this version."""
    where = {"game": before.ruleset.game.id, "match": before.match.id, "version": before.match.version}
    logger.error("The game failed, so its match is aborted", exc_info=error, extra=where)
    draft = before.draft()
    leaving.abort(draft, "game_error")
    return save(before, draft)


@transaction.atomic
def insert(new: Loaded, events: Sequence[Event]) -> Loaded:
    """Store a match that did not exist."""
    log.append(log.MATCHES + new.match.id, events, game=new.ruleset.game)
    projections.insert_snapshot(new.match)
    projections.write_listing(new.match)
    _announce(new.match, ())
    return new


@batching.batched
def _store(writes: list[_Write]) -> list[bool]:
    """Whether each was stored: not if its match has moved on or, in a batch, is locked."""
    first = {write.stream: write for write in reversed(writes)}
    steps = [(draft.match, before.match.version) for before, draft in first.values()]
    guard = projections.advance_snapshots(steps, wait=not batching.in_batch())
    events = {stream: log.encoded(draft.ruleset.game, draft.events) for stream, (_, draft) in first.items()}
    relisted = [write for write in first.values() if write.changes_listing]
    # Nearly always one statement, which is its own transaction.
    with transaction.atomic() if relisted else nullcontext():
        stored = store.append_to_many(events, guard)
        for write in relisted:
            if write.stream in stored:
                projections.write_listing(write.draft.match)
    return [write.stream in stored and write is first[write.stream] for write in writes]


def _announce(match: AnyMatch, former_accounts: Sequence[str]) -> None:
    announce(Topic("match", match.id), match.version, {*match.accounts, *former_accounts})
    if (work := projections.work_of(match)[0]) in wake_ups.QUEUES:
        after_commit(partial(wake_ups.wake, str(work)))
