"""Running chores at their intervals, whatever becomes of the database."""

import logging
import threading
import time
from collections.abc import Callable, Mapping

from django.db import InterfaceError, OperationalError

from games.database import drop_dead_connection

logger = logging.getLogger(__name__)


def repeat(chores: Mapping[Callable[[], object], float], stop: threading.Event) -> None:
    """Run each chore now and then every so many seconds, until `stop` is set."""
    due = dict.fromkeys(chores, 0.0)
    failing: set[object] = set()
    while not stop.wait(max(0.0, min(due.values()) - time.monotonic())):
        chore = min(due, key=due.__getitem__)
        due[chore] = time.monotonic() + chores[chore]
        try:
            drop_dead_connection()
            chore()
        except Exception as error:
            # Said once for each spell of failure, not several times a second.
            if chore not in failing and isinstance(error, OperationalError | InterfaceError):
                logger.warning("The database did not answer: %s", error)
            elif chore not in failing:
                logger.exception("A chore failed, and will be tried again")
            failing.add(chore)
        else:
            failing.discard(chore)
