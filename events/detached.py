"""Work that mostly waits for another host. Each piece has a thread, and none a connection while it waits.

So receivers that hang use up neither a worker's threads nor Postgres's connections.
"""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from queue import LifoQueue
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections

from events import sql

logger = logging.getLogger(__name__)

MOST = 200
_CONNECTIONS = 4
_THREAD_NAME = "detached"

_free: LifoQueue[Any] = LifoQueue()
for _ in range(_CONNECTIONS):
    _free.put(None)


def under_way() -> int:
    return sum(thread.name == _THREAD_NAME for thread in threading.enumerate())


def start(work: Callable[[], None]) -> None:
    """Waits for a free connection. A process that stops lets the work end."""

    def run(database: Any) -> None:
        try:
            _use(database)
            work()
        except sql.DATABASE_DOWN as error:
            logger.warning("The database did not answer: %s", error)
        finally:
            _free.put(connections[DEFAULT_DB_ALIAS])

    threading.Thread(target=run, args=(_free.get(),), name=_THREAD_NAME, daemon=False).start()


@contextmanager
def waiting() -> Iterator[None]:
    """Around a wait for another host, during which the database is not used and no transaction is open."""
    if threading.current_thread().name != _THREAD_NAME:
        yield
        return
    _free.put(connections[DEFAULT_DB_ALIAS])
    try:
        yield
    finally:
        _use(_free.get())


def _use(database: Any) -> None:
    if database is None:
        database = connections.create_connection(DEFAULT_DB_ALIAS)
        database.inc_thread_sharing()
    sql.use(database)
    sql.drop_dead_connection()
