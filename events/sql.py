"""Prepared statements on Django's connection, for the few paths that every move takes."""

import select
from collections.abc import Mapping, Sequence
from typing import Any

import psycopg
from django.db import DEFAULT_DB_ALIAS, connections


def query(statement: str, parameters: Sequence[Any] | Mapping[str, Any] = ()) -> list[tuple[Any, ...]]:
    """Run one statement, inside the current transaction if there is one, and return its rows."""
    database = connections[DEFAULT_DB_ALIAS]
    if database.connection is None:
        database.ensure_connection()
    with database.wrap_database_errors:
        cursor = psycopg.Cursor(database.connection)
        cursor.execute(statement, parameters)
        return cursor.fetchall() if cursor.rownumber is not None else []


def drop_dead_connection() -> None:
    """Forget this thread's connection if the server has closed it, so that the next query reconnects.

    An idle connection has nothing to read unless it was closed, so this costs no round trip.
    """
    database = connections[DEFAULT_DB_ALIAS]
    if database.connection is None or database.in_atomic_block:
        return
    if not database.connection.closed:
        watcher = select.poll()
        watcher.register(database.connection.fileno(), select.POLLIN)
        if not watcher.poll(0):
            return
    database.close()
