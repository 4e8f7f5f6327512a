"""Running jobs at their intervals, whatever becomes of the database."""

import logging
import threading
import time
from collections.abc import Callable, Mapping

from django.db import InterfaceError, OperationalError

from games.server.database import drop_dead_connection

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
            # Said once for each spell of failure, not several times a second.
            if job not in failing and isinstance(error, OperationalError | InterfaceError):
                logger.warning("The database did not answer: %s", error)
            elif job not in failing:
                logger.exception("A job failed, and will be tried again")
            failing.add(job)
        else:
            failing.discard(job)
