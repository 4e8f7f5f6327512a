"""What the layers above need to know of the database connection."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import InterfaceError, OperationalError

from events import connections
from events.connections import troubles
from events.sql import drop_dead_connection

__all__ = ["DATABASE_DOWN", "drop_dead_connection", "limit_waits", "troubles", "unless_database_is_down"]

logger = logging.getLogger(__name__)

DATABASE_DOWN = (OperationalError, InterfaceError)
"""What is raised while Postgres cannot be reached, is too slow or is full. The work may succeed later."""

_WORKERS_PATIENCE = 5


def limit_waits(*, worker: bool = False) -> None:
    """Called by a process that serves. Nobody waits on a worker's statement, so it may take longer."""
    connections.limit_waits(settings.TATAMI_DATABASE_SECONDS * (_WORKERS_PATIENCE if worker else 1))


@contextmanager
def unless_database_is_down() -> Iterator[None]:
    """For a wake-up: its work stays due, and the sweeper sends another."""
    try:
        yield
    except DATABASE_DOWN as error:
        logger.warning("The database did not answer: %s", error)
