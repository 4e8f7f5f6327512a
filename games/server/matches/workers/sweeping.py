"""Waking workers for deadlines, and for AI turns whose wake-up was lost."""

import time

from games.server.matches.storage import announcements, heartbeat
from games.server.matches.storage.projections import Work
from games.server.matches.workers import claims

_QUEUES: dict[Work, str] = {"deadline": "quick", "quick": "quick", "search": "search"}
_WAKE_UP_IS_LOST_MS = 250
_REPEAT_SECONDS = 1.0
_READINESS_SECONDS = 2.0
"""`/readyz` asks that a `quick` worker has answered lately, so one is woken even when nothing is due."""


class Sweep:
    def __init__(self) -> None:
        self._announced: dict[Work, tuple[tuple[str, int], float]] = {}
        self._next_readiness = 0.0

    def __call__(self) -> None:
        now, proven = time.monotonic(), heartbeat.proven()
        # AI turns go on while no web process beats, when service time stands still.
        unheeded = proven._replace(at=heartbeat.now()).service_time - _WAKE_UP_IS_LOST_MS
        for kind, queue in _QUEUES.items():
            oldest = claims.oldest_unclaimed(kind, proven.service_time if kind == "deadline" else unheeded)
            last, again = self._announced.get(kind, (None, 0.0))
            if oldest and (oldest != last or now >= again):
                self._announced[kind] = (oldest, now + _REPEAT_SECONDS)
                announcements.wake_worker(queue)
        if now >= self._next_readiness:
            self._next_readiness = now + _READINESS_SECONDS
            announcements.wake_worker("quick")
