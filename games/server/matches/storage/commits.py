"""Storing what a command decided. Requests, AI turns and timeouts all end here.

No lock is held while a command decides. The write succeeds only if the match is still at the
version that was read; otherwise the command runs again on the new one.
"""

from collections.abc import Callable, Sequence
from functools import partial

from django.db import transaction

from games.record.draft import Draft
from games.record.events import Acted, Event, Undone
from games.record.match import AnyMatch
from games.refusal import Refusal
from games.server.matches.storage import announcements, endings, log, projections, snapshots
from games.server.matches.storage.snapshots import Loaded
from games.server.webhooks import outbox

_TRIES = 25


def change(match_id: str, command: Callable[[Draft], None]) -> Loaded:
    """Run a command on a match and store its events, if any. Returns the match as it then is."""
    for _ in range(_TRIES):
        before = snapshots.load(match_id)
        draft = before.draft()
        command(draft)
        if after := save(before, draft):
            return after
    raise Refusal("unavailable", "The match keeps changing. Send the request again.", retry_after=1)


def save(before: Loaded, draft: Draft) -> Loaded | None:
    """Store a draft's events, or return None if the match has moved on since it was loaded."""
    if not draft.events:
        return before
    match = draft.match
    if match.accounts == before.match.accounts:
        after = before._replace(match=match, moment=draft.moment)
    else:
        after = snapshots.with_accounts(match, draft.ruleset, draft.moment)
    guard = projections.advance_snapshot(match, before.match.version)
    append = partial(log.append, log.MATCHES + match.id, draft.events, guard, game=draft.ruleset.game)
    notices = outbox.notices_of(before.match, match, after.subscribed)
    if not notices and all(isinstance(event.change, Acted | Undone) for event in draft.events):
        # Nearly every move: one statement, which is its own transaction.
        if not append():
            return None
    else:
        with transaction.atomic():
            if not append():
                return None
            _follow_up(match, notices)
    _announce(match, before.match.accounts)
    return after


@transaction.atomic
def insert(new: Loaded, events: Sequence[Event]) -> Loaded:
    """Store a match that did not exist."""
    log.append(log.MATCHES + new.match.id, events, game=new.ruleset.game)
    projections.write_snapshot(new.match)
    _follow_up(new.match, outbox.notices_of(None, new.match, new.subscribed))
    _announce(new.match, ())
    return new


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
