"""Connections to Postgres on which every wait has a limit, and what they have lately run into."""

import math
import time
from dataclasses import dataclass
from typing import Any

import psycopg
from psycopg import errors
from psycopg.pq import TransactionStatus

from events import clock

OPTIONS: dict[str, Any] = {
    "application_name": "tatami",
    "connect_timeout": 2,
    # A host that has vanished is given up within eight seconds, whether or not it owes an answer.
    "tcp_user_timeout": 5000,
    "keepalives_idle": 5,
    "keepalives_interval": 1,
    "keepalives_count": 3,
    "target_session_attrs": "read-write",
}
"""For libpq. A URL's own options outrank them."""

_IDLE_IN_TRANSACTION_SECONDS = 15
_GRACE_SECONDS = 0.5


@dataclass
class LastErrors:
    """When this process last met each, by `time.monotonic`."""

    silence: float = -math.inf
    full_disk: float = -math.inf


last_errors = LastErrors()
_statement_seconds: float | None = None


def limit_waits(seconds: float) -> None:
    """Give each statement of this process so long. Commands such as `migrate` set no limit."""
    global _statement_seconds
    _statement_seconds = seconds


class Connection(psycopg.Connection[Any]):
    """Gives up on a server that is too frozen to apply its own limit, and on one that is read-only."""

    patience: float | None = None
    """The seconds after which an answer is no longer waited for."""
    pooled = False
    """Whether it leads to a pooler, such as PgBouncer. Then no state may outlast a transaction."""

    def read_clock(self) -> int:
        """Set this process's clock by Postgres's. Returns the id of the process that answered."""
        asked = time.monotonic()
        [(reading, process)] = self.execute(
            "SELECT date_part('epoch', clock_timestamp()), pg_backend_pid()", prepare=False
        )
        clock.correct(reading, asked)
        return int(process)

    def set_limits(self, *, local: bool) -> None:
        """For the session, or for the transaction. The second limit frees a frozen process's locks."""
        if _statement_seconds:
            idle = max(_IDLE_IN_TRANSACTION_SECONDS, _statement_seconds)
            self.execute(
                "SELECT set_config('statement_timeout', %s, %s),"
                " set_config('idle_in_transaction_session_timeout', %s, %s)",
                [f"{_statement_seconds}s", local, f"{idle}s", local],
            )

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        timeout = self.patience if timeout is None else timeout
        try:
            return super().wait(gen, interval, timeout)
        except errors.DiskFull:
            last_errors.full_disk = time.monotonic()
            raise
        except errors.ReadOnlySqlTransaction as error:
            # The next connection may lead to the primary.
            self.close()
            raise psycopg.OperationalError("The database is read-only.") from error
        except psycopg.OperationalError as error:
            if self.closed or self.pgconn.transaction_status != TransactionStatus.ACTIVE:
                raise
            last_errors.silence = time.monotonic()
            self.close()
            raise psycopg.OperationalError(f"There was no answer within {timeout} s.") from error


def connect(**parameters: Any) -> Connection:
    began = time.monotonic()
    try:
        connection = Connection.connect(**OPTIONS | parameters, autocommit=True)
    except psycopg.OperationalError:
        # With several hosts, the error is only that of the last.
        if time.monotonic() - began >= OPTIONS["connect_timeout"] - _GRACE_SECONDS:
            last_errors.silence = time.monotonic()
        raise
    if _statement_seconds:
        connection.patience = _statement_seconds + _GRACE_SECONDS
    # A pooler greets its client with a process id of its own invention.
    connection.pooled = connection.read_clock() != connection.info.backend_pid
    if connection.pooled:
        connection.prepare_threshold = None
        # Notifications that another client asked for would otherwise pile up.
        connection.add_notify_handler(lambda _: None)
    else:
        connection.set_limits(local=False)
    return connection
