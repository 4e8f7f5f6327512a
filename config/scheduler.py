"""Running jobs at their intervals, whatever becomes of the database."""

import asyncio
import logging
import threading
import time
from collections.abc import Awaitable, Callable, Mapping

from server.database import DATABASE_DOWN, drop_dead_connection

logger = logging.getLogger(__name__)


def repeat(jobs: Mapping[Callable[[], object], float], stop: threading.Event) -> None:
    """Run each job now and then every so many seconds, until `stop` is set."""
    due = dict.fromkeys(jobs, 0.0)
    failing: set[object] = set()
    while not stop.wait(max(0.0, min(due.values()) - time.monotonic())):
        job = min(due, key=due.__getitem__)
        due[job] = time.monotonic() + jobs[job]
        try:
            drop_dead_connection()
            job()
        except Exception as error:
            if job not in failing:
                _report(error)
            failing.add(job)
        else:
            failing.discard(job)


async def repeat_on_loop(job: Callable[[], Awaitable[object]], seconds: float) -> None:
    """Run a job with pauses of so many seconds, until cancelled."""
    failing = False
    while True:
        try:
            await job()
        except Exception as error:
            if not failing:
                _report(error)
            failing = True
        else:
            failing = False
        await asyncio.sleep(seconds)


def _report(error: Exception) -> None:
    """Once for each spell of failure, not several times a second."""
    if isinstance(error, DATABASE_DOWN):
        logger.warning("The database did not answer: %s", error)
    else:
        logger.error("A job failed, and will be tried again", exc_info=error)
