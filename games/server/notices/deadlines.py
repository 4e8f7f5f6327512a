"""Warning of a deadline when a quarter of a slow clock is left.

The sweeper finds deadlines in the snapshots, so a move does nothing for it. Each is worked out once.
"""

from django.db import transaction

from events.sql import hold_lock, query
from games.record.match import AnyMatch
from games.server.matches.storage import heartbeat, snapshots
from games.server.notices.models import Reminder
from games.server.webhooks import outbox

SLOW_MOVE_SECONDS = 3600
AT_A_TIME = 200

_UNSEEN = f"""
    SELECT s.id, s.due FROM snapshot s JOIN account a ON a.id = s.decider AND a.has_webhooks
    WHERE s.work = 'deadline'
      AND NOT EXISTS (SELECT FROM deadline_reminder r WHERE r.match_id = s.id AND r.due = s.due)
    ORDER BY s.due LIMIT {AT_A_TIME}
"""
_PASSED = """
    DELETE FROM deadline_reminder r
    WHERE NOT EXISTS (SELECT FROM snapshot s WHERE s.id = r.match_id AND s.due = r.due)
"""


def warning_time(match: AnyMatch) -> int | None:
    """In service time, for the present decision. The seat's bank counts as part of its clock."""
    clock, due = match.settings.clock, match.due
    if clock is None or due is None or clock.move_seconds < SLOW_MOVE_SECONDS:
        return None
    return due - (due - match.playing().asked) // 4


@transaction.atomic
def remind() -> None:
    hold_lock("deadline reminders")
    _note_new_deadlines()
    ripe = Reminder.objects.filter(warn_at__lte=heartbeat.present().service_time).order_by("warn_at")
    dues = dict(ripe.values_list("match_id", "due")[:AT_A_TIME])
    for loaded in snapshots.load_many(list(dues)):
        match = loaded.match
        if match.decider and match.due == dues[match.id]:
            outbox.record(match.id, match.version, [(match.decider, "deadline")])
    Reminder.objects.filter(match_id__in=dues).update(warn_at=None)


def forget_passed() -> None:
    query(_PASSED)


def _note_new_deadlines() -> None:
    unseen = {match_id: Reminder(match_id=match_id, due=due) for match_id, due in query(_UNSEEN)}
    for loaded in snapshots.load_many(list(unseen)):
        if loaded.match.due == unseen[loaded.match.id].due:
            unseen[loaded.match.id].warn_at = warning_time(loaded.match)
    Reminder.objects.bulk_create(
        unseen.values(), update_conflicts=True, unique_fields=["match_id"], update_fields=["due", "warn_at"]
    )
