"""Sending a destination its next delivery, and what follows from the outcome."""

import logging
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import F

from events import clock
from events.jobs import Claim, milliseconds
from server.notices import channels, outbox
from server.notices.webhooks import destinations
from server.notices.webhooks.models import Delivery, Destination
from server.notices.webhooks.sending import Outcome

logger = logging.getLogger(__name__)

RETRY_SECONDS = (5, 30, 120, 600, 1800, 3600, 3 * 3600, 8 * 3600, 12 * 3600)
FAILURES_BEFORE_REST = 5
REST = timedelta(seconds=10)
FAILURES_BEFORE_DISABLING = 10
FAILING_BEFORE_DISABLING = timedelta(days=1)


@outbox.POSTING.handler
@outbox.MAILING.handler
def deliver(claim: Claim) -> int | None:
    """Make one attempt at the destination's first delivery, if that is due."""
    delivery, due = _first(claim.id)
    if delivery and due <= clock.now():
        _attempt(delivery)
        delivery, due = _first(claim.id)
    # No earlier than now, so that an owner's destinations take turns.
    return max(milliseconds(due), milliseconds()) if delivery else None


def _first(destination_id: str) -> tuple[Delivery | None, datetime]:
    """The delivery that is next for a destination, and from when it may be sent."""
    waiting = Delivery.objects.filter(
        destination_id=destination_id, due_at__isnull=False, destination__disabled_reason=None
    )
    first = waiting.select_related("destination__account").order_by("due_at", "version").first()
    times = (first.due_at, first.destination.resting_until) if first else ()
    return first, max(filter(None, times), default=clock.now())


def _attempt(delivery: Delivery) -> None:
    try:
        outcome = channels.ALL[delivery.destination.channel].send(delivery)
    except Exception:
        # Counted as a failure, so that a delivery which trips a fault backs off like any other.
        logger.exception("A delivery could not be sent", extra={"destination_id": delivery.destination_id})
        outcome = Outcome(None, "The server failed to send it.")
    settle(delivery, outcome)


def settle(delivery: Delivery, outcome: Outcome | None) -> None:
    now = clock.now()
    destination = delivery.destination
    if outcome is None:
        delivery.delete()
        return
    health = _health(destination, outcome, now)
    with transaction.atomic():
        Destination.objects.filter(id=destination.id).update(**health)
        carried = Delivery.objects.filter(id__in=[delivery.id, *outcome.along], due_at__isnull=False)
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
        and not channels.ALL[destination.channel].relayed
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
