"""Prepared statements on Django's connection, for the few paths that every move takes."""

import select
import threading
from collections.abc import Mapping, Sequence
from typing import Any

import psycopg
from django.db import DEFAULT_DB_ALIAS, InterfaceError, OperationalError, connections

DATABASE_DOWN = (OperationalError, InterfaceError)
"""What is raised while Postgres cannot be reached, is too slow or is full. The work may succeed later."""


class _Cursors(threading.local):
    def __init__(self) -> None:
        self.by_statement: dict[str, tuple[str, psycopg.Cursor[Any]]] = {}


_cursors = _Cursors()


def query(statement: str, parameters: Sequence[Any] | Mapping[str, Any] = ()) -> list[tuple[Any, ...]]:
    """Run one statement, inside the current transaction if there is one, and return its rows."""
    database = connections[DEFAULT_DB_ALIAS]
    if database.connection is None:
        database.ensure_connection()
    with database.wrap_database_errors:
        statement, cursor = _cursor_for(database.connection, statement)
        # In binary, because Django has text timestamps parsed in Python, which is slow.
        cursor.execute(statement, parameters, binary=True)
        return cursor.fetchall() if cursor.rownumber is not None else []


def hold_lock(name: str) -> None:
    """Wait for the lock of this name, and keep it until the transaction ends."""
    query("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", (name,))


def try_lock(name: str) -> bool:
    """Like `hold_lock`, but False at once if another transaction has the lock."""
    return bool(query("SELECT pg_try_advisory_xact_lock(hashtextextended(%s, 0))", (name,))[0][0])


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


def _cursor_for(connection: psycopg.Connection[Any], statement: str) -> tuple[str, psycopg.Cursor[Any]]:
    """A cursor that is given the very same string again keeps its adapters, which are slow to set up."""
    kept = _cursors.by_statement.get(statement)
    if kept is None or kept[1].connection is not connection:
        kept = _cursors.by_statement[statement] = (statement, psycopg.Cursor(connection))
    return kept
