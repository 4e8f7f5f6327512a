"""A worker's shift: it does whatever is due on its queue, most urgent first, for about a second."""

import logging
import time
from collections.abc import Callable
from typing import Literal, TypeAlias

from django.db import InterfaceError, OperationalError

from games.matches import announcements, duties, heartbeat, tallies, work

logger = logging.getLogger(__name__)

Queue: TypeAlias = Literal["quick", "search"]

_SHIFT_SECONDS = 1.0
_DEADLINES_AT_ONCE = 20
_DEADLINE_CHECK_SECONDS = 0.05
_SPONSORS_REMEMBERED = 500


class Worker:
    """One for each process and queue. It serves sponsors in turn, so that no account can starve another."""

    def __init__(self, queue: Queue) -> None:
        self._queue = queue
        self._served: dict[str, None] = {}
        self._next_deadline_check = 0.0
        self._next_report = 0.0

    def shift(self) -> bool:
        """Returns whether work was left."""
        end = time.monotonic() + _SHIFT_SECONDS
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
        claims = work.claim_deadlines(_DEADLINES_AT_ONCE)
        if len(claims) < _DEADLINES_AT_ONCE:
            self._next_deadline_check = time.monotonic() + _DEADLINE_CHECK_SECONDS
        for claim in claims:
            _attempt(duties.enforce_deadline, claim)
        return bool(claims)

    def _play_turn(self) -> bool:
        claim = work.claim_turn(self._queue, list(self._served))
        if claim is None:
            return False
        self._served.pop(claim.sponsor, None)
        self._served[claim.sponsor] = None
        if len(self._served) > _SPONSORS_REMEMBERED:
            del self._served[next(iter(self._served))]
        _attempt(duties.play_turn, claim)
        return True

    def _report(self) -> None:
        if self._queue == "search" or time.monotonic() >= self._next_report:
            self._next_report = time.monotonic() + 1
            tallies.flush()
            if self._queue == "quick":
                heartbeat.worker_answers()


def _attempt(duty: Callable[[work.Claim], None], claim: work.Claim) -> None:
    try:
        duty(claim)
    except (OperationalError, InterfaceError):
        raise
    except Exception:
        # Its lease keeps this match out of the way of the others until it is tried again.
        logger.exception("Work on a match failed", extra={"match": claim.match, "attempts": claim.attempts})
