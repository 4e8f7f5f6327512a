"""The Celery side of webhooks. The task is only a wake-up that Postgres holds deliveries which are due."""

import time
from dataclasses import dataclass
from datetime import datetime

from celery import shared_task

from games.server.webhooks import deliveries

WORK_SECONDS = 1.0
WAKE_UPS_AT_ONCE = 4
LEAST_PATIENCE_SECONDS, MOST_PATIENCE_SECONDS = 1.0, 30.0


@shared_task(name="webhooks.deliver")
def deliver() -> None:
    stop = time.monotonic() + WORK_SECONDS
    while time.monotonic() < stop and deliveries.deliver_next():
        pass


@dataclass
class Waker:
    """Wakes workers freely while workers claim deliveries, and ever more seldom while none does."""

    last_claim: datetime | None = None
    patience: float = 0.0
    silent_until: float = 0.0

    def wake_if_due(self) -> None:
        ready, last_claim = deliveries.backlog()
        if last_claim != self.last_claim:
            self.last_claim, self.patience, self.silent_until = last_claim, 0.0, 0.0
        if not ready or time.monotonic() < self.silent_until:
            return
        wake_ups = 1 if self.patience else min(ready, WAKE_UPS_AT_ONCE)
        self.patience = min(max(2 * self.patience, LEAST_PATIENCE_SECONDS), MOST_PATIENCE_SECONDS)
        self.silent_until = time.monotonic() + self.patience
        for _ in range(wake_ups):
            deliver.apply_async(queue="webhooks")


_WAKER = Waker()


def wake_if_due() -> None:
    """For the sweeper, several times a second. Raises if the database or the broker is down."""
    _WAKER.wake_if_due()
