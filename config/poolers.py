"""Finding out at the start whether a connection pooler, such as PgBouncer, would fail the server later."""

from contextlib import ExitStack, suppress

import psycopg
from psycopg.conninfo import conninfo_to_dict

from config.local.errors import LocalError
from events import connections

PATIENCE_SECONDS = 5


def check(url: str, needed: int) -> None:
    """Raises `LocalError` unless `needed` connections can each keep a session of Postgres's."""
    # A database that is down is no fault in the set-up, and every process waits for it.
    with suppress(psycopg.Error), ExitStack() as stack:

        def connect() -> connections.Connection:
            return stack.enter_context(connections.connect(**conninfo_to_dict(url)))

        first = connect()
        sessions = [_session(first)]
        # A pooler greets its client with a process id of its own invention.
        if sessions[0] == first.info.backend_pid:
            return
        while len(sessions) < needed:
            try:
                sessions.append(_session(connect()))
            except psycopg.OperationalError:
                raise LocalError(
                    f"The connection pooler at DATABASE_URL gave only {len(sessions)} of the {needed} "
                    "connections that are needed. Raise its pool size, or connect to Postgres itself."
                ) from None
            if sessions[-1] in sessions[:-1] or _session(first) != sessions[0]:
                raise LocalError(
                    "The connection pooler at DATABASE_URL shares sessions among its clients, but LISTEN and "
                    "prepared statements need their own. Use `pool_mode = session`, or Postgres itself."
                )


def _session(connection: connections.Connection) -> int:
    # A client for which the pool has no session is kept waiting, and is told nothing.
    connection.patience = PATIENCE_SECONDS
    [(process,)] = connection.execute("SELECT pg_backend_pid()", prepare=False)
    return int(process)
