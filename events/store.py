"""Appending to streams and reading them. Order exists only within a stream, from version 1."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple

from events.sql import query

LAST_VERSION = 2**31 - 1


class Stored(NamedTuple):
    version: int
    type: str
    schema: int
    at: datetime
    body: str


class Guard(NamedTuple):
    """A statement that returns one row, or none to call the append off."""

    statement: str
    parameters: Sequence[Any]


_UNGUARDED = Guard("SELECT 1", ())
_COLUMNS = "version, type, schema, at, body"
_BATCH = 8  # longer lists would each take a prepared statement of their own


def append(stream: str, events: Sequence[Stored], guard: Guard = _UNGUARDED) -> bool:
    """Store the events and run the guard as one atomic statement. False if the guard returned no row.

    A version that the stream already has raises `IntegrityError`.
    """
    values: list[Any]
    if len(events) <= _BATCH:
        statement, values = _append_rows(len(events)), [value for event in events for value in event]
    else:
        statement, values = _APPEND_ARRAYS, [list(column) for column in zip(*events, strict=True)]
    return bool(query(f"WITH guard AS ({guard.statement}) {statement}", [*guard.parameters, stream, *values]))


def _append_from(source: str) -> str:
    return f"INSERT INTO event (stream, {_COLUMNS}) SELECT %s, new.* FROM guard, {source} new RETURNING 1"


@cache
def _append_rows(count: int) -> str:
    row = "(%s::int, %s::text, %s::smallint, %s::timestamptz, %s::text)"
    return _append_from(f"(VALUES {', '.join([row] * count)})")


_APPEND_ARRAYS = _append_from("unnest(%s::int[], %s::text[], %s::smallint[], %s::timestamptz[], %s::text[])")


def read(stream: str, after: int = 0, until: int = LAST_VERSION) -> list[Stored]:
    """The events with `after` < version <= `until`, in order."""
    rows = query(
        f"SELECT {_COLUMNS} FROM event"
        " WHERE stream = %s AND version > %s::int AND version <= %s::int ORDER BY version",
        (stream, min(after, LAST_VERSION), min(until, LAST_VERSION)),
    )
    return [Stored(*row) for row in rows]


def scan(stream: str, page: int = 1000) -> Iterator[Stored]:
    """A whole stream in constant memory."""
    after = 0
    while events := read(stream, after, after + page):
        yield from events
        after = events[-1].version


def last_version(stream: str) -> int:
    [(version,)] = query("SELECT coalesce(max(version), 0) FROM event WHERE stream = %s", (stream,))
    return int(version)


def streams(prefix: str, page: int = 500) -> Iterator[str]:
    """The names of the streams that start with `prefix`, in order and in constant memory."""
    after = prefix
    while rows := query(
        "SELECT stream FROM event WHERE stream > %s AND stream < %s AND version = 1 ORDER BY stream LIMIT %s",
        (after, _beyond(prefix), page),
    ):
        yield from (stream for (stream,) in rows)
        after = rows[-1][0]


def count_streams(prefix: str) -> int:
    [(count,)] = query(
        "SELECT count(*) FROM event WHERE stream > %s AND stream < %s AND version = 1",
        (prefix, _beyond(prefix)),
    )
    return int(count)


def _beyond(prefix: str) -> str:
    return prefix[:-1] + chr(ord(prefix[-1]) + 1)
