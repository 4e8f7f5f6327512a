"""Which delivery is sent next, and what follows from its outcome.

A webhook takes one delivery at a time, and webhooks take turns. Neither one person's receivers nor
all the slow ones together can occupy every thread of a worker.
"""

import logging
import time
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db import transaction
from django.utils import timezone

from events.sql import hold_lock, query
from games.server.webhooks import sending, subscriptions
from games.server.webhooks.models import Delivery, Webhook
from games.server.webhooks.sending import Outcome

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=30)
AT_ONCE_FOR_AN_OWNER = 3
AT_ONCE_FOR_THE_SLOW = 4
SLOW_SECONDS = 1.0

RETRY_SECONDS = (5, 30, 120, 600, 1800, 3600, 3 * 3600, 8 * 3600, 12 * 3600)
FAILURES_BEFORE_REST = 5
REST = timedelta(seconds=10)
FAILURES_BEFORE_DISABLING = 10
FAILING_BEFORE_DISABLING = timedelta(days=1)

_READY = f"""
    FROM webhook w
    WHERE w.id IN (SELECT webhook_id FROM webhook_delivery WHERE due_at <= %(now)s)
      AND w.disabled_reason IS NULL
      AND coalesce(greatest(w.leased_until, w.resting_until) <= %(now)s, true)
      AND w.owner_id NOT IN (SELECT owner_id FROM webhook busy WHERE busy.leased_until > %(now)s
           GROUP BY owner_id HAVING count(*) >= {AT_ONCE_FOR_AN_OWNER})
      AND (NOT w.slow OR (SELECT count(*) FROM webhook busy WHERE busy.leased_until > %(now)s
           AND busy.slow) < {AT_ONCE_FOR_THE_SLOW})
"""


class Backlog(NamedTuple):
    ready: int
    """Webhooks for which a worker could claim a delivery now."""
    last_claim: datetime | None


def backlog() -> Backlog:
    [row] = query(
        f"SELECT count(*), (SELECT max(attempted_at) FROM webhook) {_READY}", {"now": timezone.now()}
    )
    return Backlog(*row)


def deliver_next() -> bool:
    """Make one attempt at one delivery, holding no lock meanwhile. False if none is ready."""
    delivery = claim()
    if delivery is None:
        return False
    began = time.monotonic()
    try:
        outcome = sending.send(delivery)
    except Exception:
        # Counted as a failure, so that a delivery which trips a fault backs off like any other.
        logger.exception("A webhook could not be sent", extra={"webhook_id": delivery.webhook.id})
        outcome = Outcome(None, "The server failed to send it.")
    settle(delivery, outcome, slow=time.monotonic() - began > SLOW_SECONDS)
    return True


@transaction.atomic
def claim() -> Delivery | None:
    # One claim at a time, or two could each count the other's place as free.
    hold_lock("webhook claims")
    now = timezone.now()
    claimed = query(
        "UPDATE webhook SET attempted_at = %(now)s, leased_until = %(until)s WHERE id ="
        f" (SELECT w.id {_READY} ORDER BY w.attempted_at NULLS FIRST LIMIT 1 FOR UPDATE OF w SKIP LOCKED)"
        " RETURNING id",
        {"now": now, "until": now + LEASE},
    )
    if not claimed:
        return None
    due = Delivery.objects.filter(webhook_id=claimed[0][0], due_at__lte=now)
    return due.select_related("webhook__account").order_by("due_at", "version").first()


def settle(delivery: Delivery, outcome: Outcome, *, slow: bool) -> None:
    now = timezone.now()
    webhook = delivery.webhook
    health = _health(webhook, outcome, now)
    retry = outcome.error is not None and delivery.attempts < len(RETRY_SECONDS)
    with transaction.atomic():
        ours = Webhook.objects.filter(id=webhook.id, leased_until=webhook.leased_until)
        if not ours.update(leased_until=None, slow=slow, **health):
            return  # It was deleted meanwhile, or the lease ran out and another worker has it.
        Delivery.objects.filter(id=delivery.id).update(
            attempts=delivery.attempts + 1,
            attempted_at=now,
            delivered=outcome.error is None,
            response_status=outcome.status,
            error=outcome.error,
            due_at=now + timedelta(seconds=RETRY_SECONDS[delivery.attempts]) if retry else None,
        )
    if outcome.status == 410:
        subscriptions.disable(webhook, "gone")
    elif (
        health["failures"] >= FAILURES_BEFORE_DISABLING
        and now - health["failing_since"] >= FAILING_BEFORE_DISABLING
    ):
        subscriptions.disable(webhook, "failing")


def _health(webhook: Webhook, outcome: Outcome, now: datetime) -> dict[str, Any]:
    if outcome.error is None:
        return {"failures": 0, "failing_since": None, "resting_until": None}
    failures = webhook.failures + 1
    return {
        "failures": failures,
        "failing_since": webhook.failing_since or now,
        # A receiver that is down is not asked once for each delivery that waits for it.
        "resting_until": now + REST if failures >= FAILURES_BEFORE_REST else None,
    }
