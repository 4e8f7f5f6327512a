"""Postgres as Celery's broker: kombu's pgmq transport, fitted to messages that are only wake-ups.

`prepare` makes the queues once, unlogged, so a wake-up costs no disk flush. Left to itself the
transport would lock each queue to replace its trigger whenever a process connects, stop notifying
after Postgres has crashed, and drop options such as `sslmode` from the URL.

The transport has no public hooks for that, so pyproject.toml holds kombu to one minor version.
"""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import TYPE_CHECKING, Any

import psycopg
from pgmq import PGMQueue, get_embedded_install_sql
from psycopg import sql
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from psycopg.types.json import Jsonb

from config import broker_url, env
from events import connections
from events.wake_ups import QUEUES

if TYPE_CHECKING:
    pgmq: Any  # kombu's stubs do not cover this transport.
else:
    from kombu.transport import pgmq

PATIENCE_SECONDS = 0.5

_NOTIFIER = """
CREATE OR REPLACE FUNCTION pgmq.tatami_notify() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_notify('pgmq.' || TG_TABLE_NAME || '.INSERT', NULL);
    RETURN NULL;
END $$
"""
_TRIGGER = sql.SQL("CREATE TRIGGER notify AFTER INSERT ON pgmq.{} EXECUTE FUNCTION pgmq.tatami_notify()")


def postgres_url() -> str | None:
    """The database that holds the queues, or None if the broker is something else."""
    settings = env.read()
    if settings.broker_url:
        return broker_url.as_postgres(settings.broker_url)
    return settings.direct_database_url or settings.database_url


def prepare() -> None:
    """Create whatever the queues lack. Safe to repeat, and to run from several processes."""
    if not (url := postgres_url()):
        return
    with _connect(url) as connection, connection.transaction():
        connection.execute("SELECT pg_advisory_xact_lock(hashtext('tatami broker'))")
        if not _exists(connection, "pgmq.meta"):
            connection.execute(get_embedded_install_sql().encode())
        connection.execute(_NOTIFIER)
        for queue in QUEUES:
            if not _exists(connection, f"pgmq.q_{queue}"):
                connection.execute("SELECT pgmq.create_unlogged(%s)", [queue])
                connection.execute(_TRIGGER.format(sql.Identifier(f"q_{queue}")))
            # An earlier release may have left wake-ups for tasks that are no more.
            connection.execute(sql.SQL("DELETE FROM pgmq.{}").format(sql.Identifier(f"q_{queue}")))


def _exists(connection: psycopg.Connection, table: str) -> bool:
    return connection.execute("SELECT to_regclass(%s) IS NOT NULL", [table]).fetchone() == (True,)


class _Connections(threading.local):
    """A connection a thread, in place of pgmq's pool, which waits and backs off while Postgres is down."""

    def __init__(self, url: str) -> None:
        self._url = url
        self._open: psycopg.Connection | None = None

    @contextmanager
    def connection(self) -> Iterator[psycopg.Connection]:
        if self._open is None or self._open.closed:
            self._open = _connect(self._url)
        yield self._open


@cache
def _connections(url: str, pid: int) -> _Connections:
    """A forked child has another id, and so connections of its own."""
    return _Connections(url)


def _connect(url: str) -> psycopg.Connection:
    return connections.connect(**conninfo_to_dict(url))


class Channel(pgmq.Channel):  # type: ignore[misc]
    def _new_queue(self, queue: str, **options: object) -> None:
        """`prepare` has made it."""

    def _maybe_enable_notify(self, queue: str, queue_name: str | None = None) -> None:
        self.connection._register_notify_queue(self._queue_name(queue))

    def _receive_messages(self, queue: str, qty: int = 1, **options: object) -> Any:
        """Taking a wake-up deletes it. Acknowledging it then only makes room for the next."""
        return super()._receive_messages(queue, qty, no_ack=True)

    def _pgmq_message_to_python(self, pgmq_message: Any, queue: str) -> Any:
        return pgmq_message.message

    def _size(self, queue: str) -> int:
        count = sql.SQL("SELECT count(*) FROM pgmq.{}").format(sql.Identifier(f"q_{self._queue_name(queue)}"))
        return int(self.run_statement(count).fetchone()[0])

    def _put(self, queue: str, message: object, **options: object) -> None:
        self.run_statement("SELECT pgmq.send(%s::text, %s::jsonb)", [self._queue_name(queue), Jsonb(message)])

    def run_statement(self, *statement: Any) -> Any:
        with self.pgmq.pool.connection() as connection, suppress(psycopg.OperationalError):
            return connection.execute(*statement)
        # The connection is from before a restart of Postgres.
        with self.pgmq.pool.connection() as connection:
            return connection.execute(*statement)


class Transport(pgmq.Transport):  # type: ignore[misc]
    Channel = Channel

    def _create_pgmq_client(self) -> PGMQueue:
        pool: Any = _connections(self._url, os.getpid())
        return PGMQueue(pool=pool, conn_string=None, init_extension=False)

    def _get_notify_waiter(self) -> Any:
        self._notify_waiter: Any = self._notify_waiter or pgmq._NotifyWaiter(self._url)
        return self._notify_waiter

    def drain_events(self, connection: object, timeout: float | None = None) -> None:
        if any(not channel.qos.can_consume() for channel in self.channels):
            # Celery sends the acknowledgements that make room only between calls to this method.
            time.sleep(0.005)
            raise TimeoutError
        # They are also the only moments at which it sees that it has been asked to stop.
        super().drain_events(connection, min(timeout or PATIENCE_SECONDS, PATIENCE_SECONDS))

    @property
    def _url(self) -> str:
        return str(self.client.transport_options["conn_string"])


def celery_settings() -> dict[str, Any]:
    """How Celery reaches the broker. A publisher gives up at once, since the sweeper will catch up."""
    url = postgres_url()
    if url is None:
        other = broker_url.parse(env.read().broker_url)
        return {
            "broker_read_url": other.url,
            "broker_write_url": other.url,
            "broker_transport_options": {
                **other.transport_options,
                # Taking a wake-up deletes it. Were it acknowledged to Redis, a failure to do so would
                # leave the worker with no room for another, and so never reading again.
                "ack_emulation": False,
                "max_retries": 0,
                "socket_connect_timeout": PATIENCE_SECONDS,
                "socket_timeout": 2,
                "socket_keepalive": True,
            },
        }
    return {
        # These two outrank CELERY_BROKER_URL, whose libpq options kombu would refuse.
        "broker_read_url": "pgmq://postgres",
        "broker_write_url": "pgmq://postgres",
        "broker_transport": f"{__name__}:Transport",
        "broker_transport_options": {
            "conn_string": make_conninfo("", **connections.OPTIONS | conninfo_to_dict(url)),
            "max_retries": 0,
            "use_notify": True,
            # Wait for a notification, not in a loop inside Postgres.
            "wait_time_seconds": 0,
        },
    }
