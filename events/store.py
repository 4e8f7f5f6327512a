"""Appending to streams and reading them. A stream's versions count from 1."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple

import msgspec

from events import replica
from events.sql import query

LAST_VERSION = 2**31 - 1


class Stored(NamedTuple):
    version: int
    type: str
    schema: int
    at: datetime
    body: str


class Guard(NamedTuple):
    """A statement that returns, as `stream`, each stream that may be appended to."""

    statement: str
    parameters: Sequence[Any]


_COLUMNS = "version, type, schema, at, body"
# The rows travel as one JSON value, which costs far less to send than a parameter for each column.
_INSERT = (
    f"INSERT INTO event (stream, {_COLUMNS})"
    f" SELECT stream, {_COLUMNS} FROM json_populate_recordset(NULL::event, %s::json)"
)
_EACH = (
    "SELECT e.* FROM ROWS FROM (json_to_recordset(%s::json) AS (s text, v int)) WITH ORDINALITY wanted,"
    f" LATERAL (SELECT {_COLUMNS} FROM event WHERE stream = s AND version = v LIMIT 1) e"
    " {} ORDER BY ordinality"
)
# Only an event that has its position is known to be of the same history as the primary's.
_PLACED = "WHERE (s, v) NOT IN (SELECT unnest(streams), unnest(versions) FROM event_marker)"
_MOST_FROM_REPLICA = 10_000


def append(stream: str, events: Sequence[Stored]) -> None:
    """A version that the stream already has raises `IntegrityError`."""
    query(_INSERT, [_as_json({stream: events})])


def append_to_many(events: Mapping[str, Sequence[Stored]], guard: Guard) -> set[str]:
    """Run the guard and store the events of the streams that it returns, as one atomic statement."""
    rows = query(_guarded(guard.statement), [*guard.parameters, _as_json(events)])
    return {stream for (stream,) in rows}


@cache
def _guarded(guard: str) -> str:
    return f"WITH guard AS ({guard}) {_INSERT} WHERE stream IN (SELECT stream FROM guard) RETURNING stream"


def _as_json(events: Mapping[str, Sequence[Stored]]) -> str:
    rows = [{"stream": stream, **event._asdict()} for stream, new in events.items() for event in new]
    return msgspec.json.encode(rows).decode()


def read(stream: str, after: int = 0, until: int = LAST_VERSION) -> list[Stored]:
    """The events with `after` < version <= `until`, in order."""
    # A replica cannot tell where a stream ends, so it serves only those who know.
    bounded = until - after <= _MOST_FROM_REPLICA and replica.current()
    if bounded and (events := _from_replica([(stream, each) for each in range(after + 1, until + 1)])):
        return events
    rows = query(
        f"SELECT {_COLUMNS} FROM event"
        " WHERE stream = %s AND version > %s::int AND version <= %s::int ORDER BY version",
        (stream, min(after, LAST_VERSION), min(until, LAST_VERSION)),
    )
    return [Stored(*row) for row in rows]


def read_each(keys: Sequence[tuple[str, int]]) -> list[Stored]:
    """The events with these streams and versions, which must exist, in the same order."""
    return _from_replica(keys) or [Stored(*row) for row in query(_EACH.format(""), [_as_wanted(keys)])]


def _from_replica(keys: Sequence[tuple[str, int]]) -> list[Stored]:
    """All of them or none."""
    source = replica.current()
    rows = source.query(_EACH.format(_PLACED), [_as_wanted(keys)]) if source and keys else []
    return [Stored(*row) for row in rows] if len(rows) == len(keys) else []


def _as_wanted(keys: Sequence[tuple[str, int]]) -> str:
    return msgspec.json.encode([{"s": stream, "v": version} for stream, version in keys]).decode()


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
    after = ""
    while rows := query(
        "SELECT stream FROM event WHERE stream >= %s AND stream > %s AND stream < %s AND version = 1"
        " ORDER BY stream LIMIT %s",
        (prefix, after, _beyond(prefix), page),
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
