"""Storing what a command decided. Requests, AI turns and timeouts all end here.

No lock is held while a command decides. The write succeeds only if the match is still at the
version that was read; otherwise the command runs again on the new one.
"""

from collections.abc import Callable, Collection, Sequence
from contextlib import nullcontext
from datetime import datetime
from typing import NamedTuple

from django.db import transaction

from events import store
from games.record.draft import Draft
from games.record.events import Acted, Event, Undone
from games.record.match import AnyMatch
from games.refusal import Refusal
from games.server.matches.storage import (
    announcements,
    checkpoints,
    endings,
    heartbeat,
    log,
    projections,
    snapshots,
)
from games.server.matches.storage.snapshots import Loaded
from games.server.webhooks import outbox

_TRIES = 25

Command = Callable[[Draft], None]


class Write(NamedTuple):
    """What a command decided for one match."""

    before: AnyMatch
    after: Loaded
    events: Sequence[Event]
    notices: Sequence[outbox.Notice]

    @classmethod
    def of(cls, before: Loaded, draft: Draft) -> "Write":
        match = draft.match
        if match.accounts == before.match.accounts:
            after = before._replace(match=match, moment=draft.moment)
        else:
            after = snapshots.with_accounts(match, draft.ruleset, draft.moment)
        return cls(
            before.match, after, draft.events, outbox.notices_of(before.match, match, after.subscribed)
        )

    @property
    def has_follow_up(self) -> bool:
        return bool(self.notices) or not all(isinstance(e.change, Acted | Undone) for e in self.events)


def change(match_id: str, command: Command, received: datetime | None = None) -> Loaded:
    """Run a command on a match and store its events, if any. Returns the match as it then is."""
    for _ in range(_TRIES):
        before = snapshots.load(match_id)
        if after := save(before, _decide(before, command, received)):
            return after
    raise Refusal("unavailable", "The match keeps changing. Send the request again.", retry_after=1)


def save(before: Loaded, draft: Draft) -> Loaded | None:
    """Store a draft's events, or return None if the match has moved on since it was loaded."""
    if not draft.events:
        return before
    write = Write.of(before, draft)
    return write.after if _store([write], wait=True) else None


class Batch:
    """Commands on many matches, which one statement loads and one stores. Its length counts its writes."""

    def __init__(self, match_ids: Collection[str]) -> None:
        self._load = snapshots.loader(match_ids)
        self._writes: list[Write] = []

    def __len__(self) -> int:
        return len(self._writes)

    def change(self, match_id: str, command: Command, received: datetime | None = None) -> Loaded:
        """Like `change`, but returns the match as it will be if `store` succeeds for it."""
        before = self._load(match_id)
        draft = _decide(before, command, received)
        if not draft.events:
            return before
        self._writes.append(Write.of(before, draft))
        return self._writes[-1].after

    def store(self) -> list[bool]:
        """Whether each write was stored. It was not if its match has moved on, or is locked by another."""
        first = {write.before.id: write for write in reversed(self._writes)}
        stored = _store(list(first.values()), wait=False) if first else set()
        return [write.before.id in stored and write is first[write.before.id] for write in self._writes]


@transaction.atomic
def insert(new: Loaded, events: Sequence[Event]) -> Loaded:
    """Store a match that did not exist."""
    log.append(log.MATCHES + new.match.id, events, game=new.ruleset.game)
    projections.write_snapshot(new.match)
    _follow_up(new.match, outbox.notices_of(None, new.match, new.subscribed))
    _announce(new.match, ())
    return new


def _decide(before: Loaded, command: Command, received: datetime | None) -> Draft:
    draft = before._replace(moment=heartbeat.as_of(before.moment, received)).draft()
    command(draft)
    return draft


def _store(writes: Sequence[Write], *, wait: bool) -> set[str]:
    """The ids of the matches that were still as they had been loaded, and so were written."""
    guard = projections.advance_snapshots([(w.after.match, w.before.version) for w in writes], wait=wait)
    events = {log.MATCHES + w.before.id: log.encoded(w.after.ruleset.game, w.events) for w in writes}
    # Nearly always one statement, which is its own transaction.
    with transaction.atomic() if any(write.has_follow_up for write in writes) else nullcontext():
        streams = store.append_to_many(events, guard)
        stored = [write for write in writes if log.MATCHES + write.before.id in streams]
        for write in stored:
            if write.has_follow_up:
                _follow_up(write.after.match, write.notices)
    for write in stored:
        _announce(write.after.match, write.before.accounts)
        checkpoints.keep_if_due(write.after.match, write.before.version)
    return {write.before.id for write in stored}


def _follow_up(match: AnyMatch, notices: Sequence[outbox.Notice]) -> None:
    projections.write_listing(match)
    if notices:
        outbox.record(match.id, match.version, notices)
    if match.ended_at:
        endings.note(match.id, match.settings.imported_at or match.ended_at)


def _announce(match: AnyMatch, former_accounts: Sequence[str]) -> None:
    work, _ = projections.work_of(match)
    accounts = {*match.accounts, *former_accounts}
    queue = None if work == "deadline" else work
    transaction.on_commit(
        lambda: announcements.changed(match.id, match.version, accounts, queue), robust=True
    )
