"""Resigning, and running out of time."""

from collections.abc import Callable
from typing import Any, Literal

from games.record import moves
from games.record.clock import Penalty
from games.record.draft import Draft
from games.record.events import Aborted, Forfeited, Resigned
from games.record.fold import continues_timeout
from games.record.match import AnyMatch


def resign(draft: Draft, account: str) -> None:
    match = draft.match
    moves.require_seat(match, account)
    seats = tuple(n for n in match.seats_of(account) if match.seats[n].status == "playing")
    if not seats or (match.abort and match.abort.account == account):
        return
    moves.require_running(match)
    if match.must_finish(account):
        draft.add(Resigned(seats))
        moves.end_if_deserted(draft)
    else:
        draft.add(Aborted("resigned", account))


def penalty(draft: Draft) -> Penalty | None:
    """What the clock does to the seat to act at this moment, if anything."""
    match = draft.match
    if match.to_act is None or match.decider is None or match.settings.clock is None:
        return None
    if continues_timeout(match):
        return "autoplay"
    if not draft.has_passed(match.due):
        return None
    due = match.settings.clock.penalty(
        has_decided=match.has_decided(match.decider), timeouts=match.seats[match.to_act].timeouts
    )
    return "forfeit" if due == "abort" and match.must_finish(match.decider) else due


def time_out(draft: Draft, choose: Callable[[AnyMatch], Any]) -> None:
    """Apply a deadline that has passed. `choose` picks each action that is played for the seat."""
    match = draft.match
    due = penalty(draft)
    if due == "abort":
        draft.add(Aborted("timed_out", match.decider))
    elif due == "forfeit":
        assert match.to_act is not None
        draft.add(Forfeited(match.to_act))
        moves.end_if_deserted(draft)
    else:
        while penalty(draft) == "autoplay":
            moves.act(draft, choose(draft.match), "timeout")


def abort(draft: Draft, reason: Literal["operator", "game_error"] = "operator") -> None:
    """The server's own way to end a match."""
    if not draft.match.ended:
        draft.add(Aborted(reason))
