"""Reading old events from a read replica, if `TATAMI_REPLICA_URL` names one.

Only events are read there, since they never change. Which of them exist, who may see them and under what
names is still asked of the primary. So a replica cannot make an answer stale: it has all that is wanted,
or it is passed over.
"""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any

import psycopg
from django.conf import settings
from psycopg.conninfo import conninfo_to_dict
from psycopg_pool import ConnectionPool

from events import connections
from events.sql import query

logger = logging.getLogger(__name__)

CONNECTIONS = 4
REST_SECONDS = 5
_CONNECT_SECONDS = 0.1
_ANSWER_SECONDS = 1

_SEGMENT = "SELECT last, at, md5(streams::text || versions::text) FROM event_order"

_allowed = ContextVar("allowed", default=False)


@contextmanager
def allowed(wanted: bool = True) -> Iterator[None]:
    """Let the store use the replica in this block, on which no move may wait."""
    token = _allowed.set(wanted)
    try:
        yield
    finally:
        _allowed.reset(token)


def current() -> "Replica | None":
    """The replica, if it is to be tried now."""
    if not (_allowed.get() and settings.TATAMI_REPLICA_URL):
        return None
    replica = _replica(settings.TATAMI_REPLICA_URL)
    return replica if time.monotonic() >= replica.rests_until else None


class _Connection(psycopg.Connection[Any]):
    """Unlike the primary's, its silence is no sign that the service is down."""

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        try:
            return super().wait(gen, interval, _ANSWER_SECONDS)
        except psycopg.OperationalError:
            self.close()
            raise


class Replica:
    def __init__(self, url: str) -> None:
        self.rests_until = 0.0
        options = connections.OPTIONS | {"target_session_attrs": "prefer-standby"} | conninfo_to_dict(url)
        # The pool connects in threads of its own, so no reader waits for a host that has vanished.
        self._pool = ConnectionPool(
            connection_class=_Connection,
            kwargs=options | {"autocommit": True, "prepare_threshold": None},
            min_size=1,
            max_size=CONNECTIONS,
            timeout=_CONNECT_SECONDS,
            reconnect_timeout=REST_SECONDS,
            open=True,
        )

    def query(self, statement: str, parameters: list[Any]) -> list[tuple[Any, ...]]:
        """The rows, or none if the replica fails or its order of events is not the start of the primary's.

        After a restore or a failover it may still hold a history that has been discarded.
        """
        try:
            with self._pool.connection() as connection:
                rows = connection.execute(statement, parameters, binary=True).fetchall()
                head = connection.execute(f"{_SEGMENT} ORDER BY last DESC LIMIT 1").fetchall()
        except psycopg.Error as error:
            self.rests_until = time.monotonic() + REST_SECONDS
            logger.warning("The replica failed, and is left alone for %d s: %s", REST_SECONDS, error)
            return []
        return rows if head and head == query(f"{_SEGMENT} WHERE last = %s", [head[0][0]]) else []


_replica = cache(Replica)
