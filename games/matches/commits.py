"""Storing what a command decided. Requests, AI turns and timeouts all end here.

No lock is held while a command decides. The write succeeds only if the match is still at the
version that was read; otherwise the command runs again on the new one.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

from django.db import transaction

from games.matches import announcements, endings, log, projections, snapshots
from games.matches.snapshots import Loaded
from games.ratings import ladder
from games.record.draft import Draft
from games.record.events import Acted, Event, Undone
from games.record.match import AnyMatch
from games.refusal import Refusal
from games.webhooks import outbox

_TRIES = 25

Notice = tuple[str, Literal["invited", "your_turn", "finished"]]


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
    append = partial(log.append, log.MATCHES + match.id, draft.events, guard)
    notices = _notices(before.match, after)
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
    log.append(log.MATCHES + new.match.id, events)
    projections.write_snapshot(new.match)
    _follow_up(new.match, _notices(None, new))
    _announce(new.match, ())
    return new


def _follow_up(match: AnyMatch, notices: Sequence[Notice]) -> None:
    projections.write_listing(match)
    if notices:
        outbox.record(match.id, match.version, notices)
    if match.ended_at:
        endings.record(match.id, match.settings.imported_at or match.ended_at)
        if match.result and match.settings.rated:
            entrants = [
                ladder.Entrant(seat.account, seat.level, rank, stayed=seat.left is None)
                for seat, rank in zip(match.seats, match.result.ranks, strict=True)
            ]
            ladder.record(
                match.settings.game, match.id, match.ended_at, entrants, match.result.reason == "forfeit"
            )


def _notices(before: AnyMatch | None, after: Loaded) -> list[Notice]:
    match = after.match
    notices: list[Notice] = []
    for account in sorted(after.hooked):
        if before is None and match.invitations_of(account):
            notices.append((account, "invited"))
        if account == match.decider and (before is None or before.decider != account):
            notices.append((account, "your_turn"))
        if match.ended:
            notices.append((account, "finished"))
    return notices


def _announce(match: AnyMatch, former_accounts: Sequence[str]) -> None:
    work, _ = projections.work_of(match)
    accounts = {*match.accounts, *former_accounts}
    queue = None if work == "deadline" else work
    transaction.on_commit(
        lambda: announcements.changed(match.id, match.version, accounts, queue), robust=True
    )
