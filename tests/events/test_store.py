from datetime import UTC, datetime

import psycopg
import pytest
from django.db import DatabaseError, IntegrityError, connection, transaction

from events import store
from events.sql import drop_dead_connection, query

AT = datetime(2030, 1, 1, tzinfo=UTC)


def events(first, last):
    return [store.Stored(version, "noted", 1, AT, f'{{"n":{version}}}') for version in range(first, last + 1)]


@pytest.mark.parametrize("count", [1, 300])
def test_events_are_read_as_they_were_appended(db, count):
    store.append("s", events(1, count))
    assert store.read("s") == events(1, count)
    assert list(store.scan("s", page=7)) == events(1, count)
    assert store.last_version("s") == count


def test_a_read_takes_a_range(db):
    store.append("s", events(1, 5))
    assert store.read("s", after=1, until=3) == events(2, 3)
    assert store.read("s", after=2**53) == []


def test_a_version_is_taken_once_and_a_refused_batch_leaves_nothing(db):
    store.append("s", events(1, 2))
    with pytest.raises(IntegrityError), transaction.atomic():
        store.append("s", [*events(3, 3), *events(2, 2)])
    assert store.read("s") == events(1, 2)


def test_only_the_streams_that_a_guard_returns_are_appended_to(db):
    guard = store.Guard("SELECT %s::text AS stream", ["t"])
    assert store.append_to_many({"s": events(1, 2), "t": events(1, 3)}, guard) == {"t"}
    assert (store.read("s"), store.read("t")) == ([], events(1, 3))


def test_streams_are_listed_by_prefix(db):
    for name in ("a:1", "m:1", "m:2", "m:3", "n:1"):
        store.append(name, events(1, 2))
    assert list(store.streams("m:", page=2)) == ["m:1", "m:2", "m:3"]
    assert store.count_streams("m:") == 3


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE event SET body = '{}'",
        "DELETE FROM event",
        "TRUNCATE event",
        "INSERT INTO event SELECT * FROM event ON CONFLICT (stream, version) DO UPDATE SET body = '{}'",
    ],
)
def test_the_database_refuses_to_change_an_event(db, statement):
    store.append("s", events(1, 1))
    with pytest.raises(DatabaseError, match="immutable"), transaction.atomic():
        query(statement)
    assert store.read("s") == events(1, 1)


def test_a_connection_that_the_server_closed_is_replaced(committed_db):
    [(pid,)] = query("SELECT pg_backend_pid()")
    drop_dead_connection()
    assert query("SELECT pg_backend_pid()") == [(pid,)]
    with psycopg.connect(committed_db) as other:
        other.execute("SELECT pg_terminate_backend(%s, 10000)", [pid])
    drop_dead_connection()
    assert query("SELECT pg_backend_pid()") != [(pid,)]
    assert connection.is_usable()
