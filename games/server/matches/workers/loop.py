"""A worker's loop: it does whatever is due on its queue, most urgent first, for about a second."""

import logging
import time
from collections.abc import Callable
from typing import Literal, TypeAlias

from games.server.database import DATABASE_DOWN
from games.server.matches.storage import announcements, heartbeat
from games.server.matches.workers import claims, counters, jobs

logger = logging.getLogger(__name__)

Queue: TypeAlias = Literal["quick", "search"]

_RUN_SECONDS = 1.0
_DEADLINES_AT_ONCE = 20
_DEADLINE_CHECK_SECONDS = 0.05
_OWNERS_REMEMBERED = 500


class Worker:
    """One for each process and queue. It serves the matches' owners in turn, so that none starves another."""

    def __init__(self, queue: Queue) -> None:
        self._queue = queue
        self._served: dict[str, None] = {}
        self._next_deadline_check = 0.0
        self._next_report = 0.0

    def run(self) -> bool:
        """Returns whether work was left."""
        end = time.monotonic() + _RUN_SECONDS
        self._next_deadline_check = 0.0
        token = announcements.serving.set(self._queue)
        try:
            while (busy := self._enforce_deadlines() | self._play_turn()) and time.monotonic() < end:
                pass
        finally:
            announcements.serving.reset(token)
        self._report()
        return busy

    def _enforce_deadlines(self) -> bool:
        if self._queue != "quick" or time.monotonic() < self._next_deadline_check:
            return False
        due = claims.claim_deadlines(_DEADLINES_AT_ONCE)
        if len(due) < _DEADLINES_AT_ONCE:
            self._next_deadline_check = time.monotonic() + _DEADLINE_CHECK_SECONDS
        for claim in due:
            _attempt(jobs.enforce_deadline, claim)
        return bool(due)

    def _play_turn(self) -> bool:
        claim = claims.claim_turn(self._queue, list(self._served))
        if claim is None:
            return False
        self._served.pop(claim.owner, None)
        self._served[claim.owner] = None
        if len(self._served) > _OWNERS_REMEMBERED:
            del self._served[next(iter(self._served))]
        _attempt(jobs.play_turn, claim)
        return True

    def _report(self) -> None:
        if self._queue == "search" or time.monotonic() >= self._next_report:
            self._next_report = time.monotonic() + 1
            counters.flush()
            if self._queue == "quick":
                heartbeat.worker_answers()


def _attempt(job: Callable[[claims.Claim], None], claim: claims.Claim) -> None:
    try:
        job(claim)
    except DATABASE_DOWN:
        raise
    except Exception:
        # Its lease keeps this match out of the way of the others until it is tried again.
        logger.exception("Work on a match failed", extra={"match": claim.match, "attempts": claim.attempts})
