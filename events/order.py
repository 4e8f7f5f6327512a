"""One order over all events. Each is given its position after it has been committed.

A sequence would skip rows that commit late, and a lock would make every writer wait. So a trigger leaves
a marker for each statement that appends, and the sequencer turns markers into positions, counted from 1
with no gap. Whoever appends to a stream has seen its last event, so a stream's markers are in its order.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from django.db import transaction

from events.sql import query, try_lock

SEGMENT = 500
"""The most positions in one row of the order."""
_MARKERS_AT_ONCE = 1000

_SEQUENCE = f"""
WITH taken AS (
    DELETE FROM event_marker WHERE id = ANY(ARRAY(SELECT id FROM event_marker ORDER BY id LIMIT %s))
    RETURNING *
), numbered AS (
    SELECT stream, version, at, row_number() OVER (ORDER BY id, stream, version) AS number
    FROM taken, unnest(streams, versions) AS marked (stream, version)
)
INSERT INTO event_order (last, at, streams, versions)
SELECT (SELECT coalesce(max(last), 0) FROM event_order) + max(number), min(at),
       array_agg(stream ORDER BY number), array_agg(version ORDER BY number)
FROM numbered GROUP BY (number - 1) / {SEGMENT}"""

_PLACED = f"""(
    SELECT last - cardinality(versions) + number AS position, stream, version, at
    FROM event_order, unnest(streams, versions) WITH ORDINALITY AS segment (stream, version, number)
    WHERE last > %(after)s::bigint AND last < %(until)s::bigint + {SEGMENT}
) placed"""
_BETWEEN = "position > %(after)s::bigint AND position <= %(until)s::bigint ORDER BY position"
_READ = f"""
SELECT position, placed.stream, placed.version, e.type, e.at FROM {_PLACED},
LATERAL (SELECT type, at FROM event WHERE stream = placed.stream AND version = placed.version LIMIT 1) e
WHERE {_BETWEEN}"""
_PLACES = f"""
SELECT position, stream, version, (extract(epoch FROM at) * 1000000)::bigint FROM {_PLACED}
WHERE {_BETWEEN}"""


class Recorded(NamedTuple):
    """An event in its place. Its body is read from its stream."""

    position: int
    stream: str
    version: int
    type: str
    at: datetime


class Placed(NamedTuple):
    """Which event has a position."""

    position: int
    stream: str
    version: int
    stamp: int
    """Its segment's time, in microseconds. A position that is given again after a restore has another."""


class Backlog(NamedTuple):
    size: int
    oldest_seconds: float


def sequence() -> bool:
    """Give positions to committed events. Returns False if there were none, and True if there may be more."""
    if not query("SELECT 1 FROM event_marker LIMIT 1"):
        return False
    with transaction.atomic():
        if try_lock("sequencer"):
            query(_SEQUENCE, (_MARKERS_AT_ONCE,))
    return True


def head() -> int:
    """The last position given."""
    return int(query("SELECT coalesce(max(last), 0) FROM event_order")[0][0])


def read(after: int, limit: int) -> Sequence[Recorded]:
    return [Recorded(*row) for row in query(_READ, {"after": after, "until": after + limit})]


def places(after: int, until: int) -> list[Placed]:
    """The positions with `after` < position <= `until`, in order."""
    return [Placed(*row) for row in query(_PLACES, {"after": after, "until": until})]


def last_marker() -> int:
    return int(query("SELECT coalesce(max(id), 0) FROM event_marker")[0][0])


def has_markers(until: int) -> bool:
    return bool(query("SELECT 1 FROM event_marker WHERE id <= %s LIMIT 1", (until,)))


def backlog(after: int) -> Backlog:
    """The events beyond a position, with those that have none yet."""
    [(size, seconds)] = query(
        "SELECT greatest((SELECT max(last) FROM event_order) - %(after)s, 0)"
        " + coalesce(sum(cardinality(versions)), 0), extract(epoch FROM clock_timestamp() - least(min(at),"
        " (SELECT at FROM event_order WHERE last > %(after)s ORDER BY last LIMIT 1))) FROM event_marker",
        {"after": after},
    )
    return Backlog(int(size), float(seconds or 0))
