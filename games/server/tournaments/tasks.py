"""The Celery side of tournaments. The task is only a wake-up, so it may be lost, late or doubled."""

import time
from typing import NamedTuple

from celery import shared_task

from games.server.database import unless_database_is_down
from games.server.tournaments import worker

QUEUE = "webhooks"
"""The one queue on which no move waits."""
_LEAST_PATIENCE_SECONDS, _MOST_PATIENCE_SECONDS = 1.0, 15.0
_ACCOUNT_CHECK_SECONDS = 1.0


@shared_task(name="tournaments.advance")
def advance(tournament_id: str) -> None:
    with unless_database_is_down():
        worker.advance(tournament_id)


class _Sent(NamedTuple):
    version: int
    patience: float
    again_at: float


class Waker:
    """Wakes a worker for each tournament that is due, and ever more seldom for one that does not move."""

    def __init__(self) -> None:
        self._sent: dict[str, _Sent] = {}
        self._next_account_check = 0.0

    def __call__(self) -> None:
        now = time.monotonic()
        thorough = now >= self._next_account_check
        due = worker.due(accounts=thorough)
        if thorough:
            self._next_account_check = now + _ACCOUNT_CHECK_SECONDS
            self._sent = {each: sent for each, sent in self._sent.items() if each in due}
        for tournament_id, version in due.items():
            sent = self._sent.get(tournament_id)
            if sent is None or sent.version != version:
                patience = _LEAST_PATIENCE_SECONDS
            elif now >= sent.again_at:
                patience = min(2 * sent.patience, _MOST_PATIENCE_SECONDS)
            else:
                continue
            advance.apply_async((tournament_id,), queue=QUEUE)
            self._sent[tournament_id] = _Sent(version, patience, now + patience)
