"""Warning of a deadline when a quarter of a slow clock is left.

A job looks at each slow match so often that no warning can come due unseen. A move does nothing for it.
"""

from events.followers import Follower
from events.jobs import SWEEPER, Claim, Job
from events.order import Recorded
from games.record.match import AnyMatch
from server.matches.storage import log, service_time, snapshots
from server.notices import outbox

SLOW_MOVE_SECONDS = 3600
REMINDER = Job("reminder", SWEEPER, clock=lambda: service_time.present().service_time)


def warning_time(match: AnyMatch) -> int | None:
    """In service time, for the present decision. The seat's bank counts as part of its clock."""
    due = match.due
    if due is None or not _is_slow(match):
        return None
    return due - (due - match.playing().asked) // 4


@REMINDER.handler
def remind(claim: Claim) -> int | None:
    """Warn if the time for that has come since this was scheduled."""
    soonest = REMINDER.clock() + SLOW_MOVE_SECONDS * 1000 // 2
    for match, _, _, moment in snapshots.load_many([claim.id]):
        if match.ended or not _is_slow(match):
            return None
        if match.decider and (warn_at := warning_time(match)) is not None:
            if warn_at > moment.service_time:
                return min(warn_at, soonest)
            if warn_at >= claim.due:
                outbox.record(match.id, match.version, [(match.decider, "deadline")])
    return soonest


def _watch(event: Recorded) -> None:
    """An undo returns to an earlier deadline, whose warning may be sooner than the next look."""
    for match, _, _, moment in snapshots.load_many([log.match_of(event)]):
        if _is_slow(match) and not match.ended:
            REMINDER.schedule(match.id, due=moment._replace(at=event.at).service_time)


def _is_slow(match: AnyMatch) -> bool:
    return match.settings.clock is not None and match.settings.clock.move_seconds >= SLOW_MOVE_SECONDS


Follower("reminders", log.MATCHES, ["started", "undone"], _watch)
