"""Whether the server is running, as far as its database can tell."""

import time
from typing import Any

import psycopg

_OTHERS = """
FROM pg_stat_activity WHERE datname = current_database() AND usename = session_user
AND backend_type = 'client backend' AND pid <> pg_backend_pid()"""
_WATCH_SECONDS = 1.5

IN_USE = "The database is in use. Stop every Tatami process, on every host, and try again."
"""One that ran on through a rewind would play from the old seeds, and remember versions that are lost."""


def in_use(connection: psycopg.Connection[Any]) -> bool:
    """Idle sessions may be a pooler's. A web process or a sweeper sends several statements a second."""
    [(began, others)] = connection.execute(f"SELECT clock_timestamp(), count(*) {_OTHERS}")
    if others:
        time.sleep(_WATCH_SECONDS)
        [(others,)] = connection.execute(f"SELECT count(*) {_OTHERS} AND query_start > %s", [began])
    return bool(others)
