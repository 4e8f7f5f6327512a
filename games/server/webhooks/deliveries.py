"""Which delivery is sent next, and what follows from its outcome.

A destination takes one delivery at a time, and destinations take turns. Neither one person's receivers
nor all the slow ones together can occupy every thread of a worker.
"""

import logging
import time
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from events.sql import hold_lock, query
from games.server.webhooks import destinations, standard
from games.server.webhooks.models import Delivery, Destination
from games.server.webhooks.sending import Outcome

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=30)
MAIL_LEASE = timedelta(seconds=90)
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


class Channel(NamedTuple):
    """One way of sending."""

    send: Callable[[Delivery], Outcome | None]
    """Answers None, and sends nothing, if what the delivery tells of is no longer so."""
    relayed: bool = False
    """It goes through a service whose refusals may be the server's fault, and not the destination's."""


CHANNELS = {"standard": Channel(standard.send)}
"""By `Destination.channel`. The `notices` app adds those that reach people."""


class Backlog(NamedTuple):
    ready: int
    """Destinations for which a worker could claim a delivery now."""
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
        outcome = CHANNELS[delivery.destination.channel].send(delivery)
    except Exception:
        # Counted as a failure, so that a delivery which trips a fault backs off like any other.
        logger.exception("A delivery could not be sent", extra={"destination_id": delivery.destination_id})
        outcome = Outcome(None, "The server failed to send it.")
    settle(delivery, outcome, slow=time.monotonic() - began > SLOW_SECONDS)
    return True


@transaction.atomic
def claim() -> Delivery | None:
    # One claim at a time, or two could each count the other's place as free.
    hold_lock("webhook claims")
    now = timezone.now()
    claimed = query(
        "UPDATE webhook SET attempted_at = %(now)s,"
        " leased_until = %(now)s + CASE WHEN channel LIKE '%%mail' THEN %(mail)s ELSE %(other)s END"
        f" WHERE id = (SELECT w.id {_READY} ORDER BY w.attempted_at NULLS FIRST LIMIT 1"
        " FOR UPDATE OF w SKIP LOCKED) RETURNING id",
        {"now": now, "mail": MAIL_LEASE, "other": LEASE},
    )
    if not claimed:
        return None
    due = Delivery.objects.filter(destination_id=claimed[0][0], due_at__lte=now)
    return due.select_related("destination__account").order_by("due_at", "version").first()


def settle(delivery: Delivery, outcome: Outcome | None, *, slow: bool) -> None:
    now = timezone.now()
    destination = delivery.destination
    health: dict[str, Any] = {} if outcome is None else _health(destination, outcome, now) | {"slow": slow}
    with transaction.atomic():
        ours = Destination.objects.filter(id=destination.id, leased_until=destination.leased_until)
        if not ours.update(leased_until=None, **health):
            return  # It was deleted meanwhile, or the lease ran out and another worker has it.
        if outcome is None:
            delivery.delete()
            return
        carried = Delivery.objects.filter(id__in=[delivery.id, *outcome.along])
        if outcome.error and outcome.rest:
            carried.update(response_status=outcome.status, error=outcome.error, due_at=now + outcome.rest)
            return
        retry = outcome.error is not None and not outcome.final and delivery.attempts < len(RETRY_SECONDS)
        carried.update(
            attempts=F("attempts") + 1,
            attempted_at=now,
            delivered=outcome.error is None,
            response_status=outcome.status,
            error=outcome.error,
            due_at=now + timedelta(seconds=RETRY_SECONDS[delivery.attempts]) if retry else None,
        )
    if outcome.gone:
        destinations.end(destination, "gone")
    elif (
        health["failures"] >= FAILURES_BEFORE_DISABLING
        and now - health["failing_since"] >= FAILING_BEFORE_DISABLING
        and not CHANNELS[destination.channel].relayed
    ):
        destinations.end(destination, "failing")


def _health(destination: Destination, outcome: Outcome, now: datetime) -> dict[str, Any]:
    if outcome.error is None:
        return {
            "failures": 0,
            "failing_since": None,
            "resting_until": now + outcome.rest if outcome.rest else None,
        }
    if outcome.rest:
        return {"resting_until": now + outcome.rest}
    failures = destination.failures + 1
    return {
        "failures": failures,
        "failing_since": destination.failing_since or now,
        # A receiver that is down is not asked once for each delivery that waits for it.
        "resting_until": now + REST if failures >= FAILURES_BEFORE_REST else None,
    }
