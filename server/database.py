"""What the layers above need to know of the database connection."""

from django.conf import settings

from events import clock, connections
from events.batching import Task, run_batch
from events.connections import last_errors
from events.sql import DATABASE_DOWN, drop_dead_connection

__all__ = [
    "DATABASE_DOWN",
    "Task",
    "clock",
    "drop_dead_connection",
    "last_errors",
    "limit_waits",
    "run_batch",
]

_WORKERS_PATIENCE = 5


def limit_waits(*, worker: bool = False) -> None:
    """Called by a process that serves. Nobody waits on a worker's statement, so it may take longer."""
    connections.limit_waits(settings.TATAMI_DATABASE_SECONDS * (_WORKERS_PATIENCE if worker else 1))
