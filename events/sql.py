"""Prepared statements on Django's connection, for the few paths that every move takes."""

import select
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any

import msgspec
import psycopg
from django.db import DEFAULT_DB_ALIAS, InterfaceError, OperationalError, connections

DATABASE_DOWN = (OperationalError, InterfaceError)
"""What is raised while Postgres cannot be reached, is too slow or is full. The work may succeed later."""


class _ThisThread(threading.local):
    def __init__(self) -> None:
        # Django takes as long to look its connection up as a small function takes to run.
        self.database = connections[DEFAULT_DB_ALIAS]
        self.cursors: dict[str, tuple[str, psycopg.Cursor[Any]]] = {}


_this_thread = cache(_ThisThread)


def use(database: Any) -> None:
    """Have this thread go by another of Django's connections from now on."""
    _this_thread().database = connections[DEFAULT_DB_ALIAS] = database


def open_transactions() -> int:
    """How deep in `atomic` blocks this thread is."""
    return len(_this_thread().database.atomic_blocks)


def after_commit(step: Callable[[], object]) -> None:
    _this_thread().database.on_commit(step) if open_transactions() else step()


def query(statement: str, parameters: Sequence[Any] | Mapping[str, Any] = ()) -> list[tuple[Any, ...]]:
    """Run one statement, inside the current transaction if there is one, and return its rows."""
    database = _this_thread().database
    if database.connection is None:
        database.ensure_connection()
    with database.wrap_database_errors:
        statement, cursor = _cursor_for(database.connection, statement)
        # In binary, because Django has text timestamps parsed in Python, which is slow.
        cursor.execute(statement, parameters, binary=True)
        return cursor.fetchall() if cursor.rownumber is not None else []


def as_json(rows: Iterable[Mapping[str, Any]]) -> str:
    """For `json_populate_recordset`: one value costs far less to send than a parameter for each column."""
    plain = [{name: "\\x" + v.hex() if type(v) is bytes else v for name, v in row.items()} for row in rows]
    return msgspec.json.encode(plain).decode()


def hold_lock(name: str) -> None:
    """Wait for the lock of this name, and keep it until the transaction ends."""
    query("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", (name,))


def try_lock(name: str) -> bool:
    """Like `hold_lock`, but False at once if another transaction has the lock."""
    return bool(query("SELECT pg_try_advisory_xact_lock(hashtextextended(%s, 0))", (name,))[0][0])


def read_clock() -> None:
    """Each process calls this every few seconds, since two clocks drift apart and either may be set."""
    database = _this_thread().database
    database.ensure_connection()
    with database.wrap_database_errors:
        database.connection.read_clock()


def drop_dead_connection() -> None:
    """Forget this thread's connection if the server has closed it, so that the next query reconnects.

    An idle connection has nothing to read unless it was closed, so this costs no round trip.
    """
    database = _this_thread().database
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
    kept = _this_thread().cursors.get(statement)
    if kept is None or kept[1].connection is not connection:
        kept = _this_thread().cursors[statement] = (statement, psycopg.Cursor(connection))
    return kept
