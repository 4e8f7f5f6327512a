"""Every event gets one position, with no gap and each stream in order, whatever writers and sequencers do."""

import random
import threading
from collections import defaultdict
from contextlib import suppress
from datetime import UTC, datetime

import psycopg
import pytest
from django.db import IntegrityError, OperationalError, connection, transaction

from events import order, store
from events.sql import query
from tests.support.accounts import at_once

NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)
INSERT = "INSERT INTO event (stream, version, type, schema, at, body) VALUES (%s, %s, 'x', 1, now(), '{}')"


def append(stream, count=1):
    last = store.last_version(stream)
    store.append(stream, [store.Stored(last + n + 1, "x", 1, NOON, "{}") for n in range(count)])


def ordered(after=0):
    return [(each.stream, each.version) for each in order.read(after, 10**6)]


def assert_whole():
    while order.sequence():
        pass
    events = order.read(0, 10**6)
    assert [each.position for each in events] == list(range(1, order.head() + 1))
    assert sorted(ordered()) == sorted(query("SELECT stream, version FROM event"))
    versions = defaultdict(list)
    for each in events:
        versions[each.stream].append(each.version)
    assert all(found == list(range(1, len(found) + 1)) for found in versions.values())


def test_an_event_that_commits_late_comes_late_and_holds_up_no_other(committed_db):
    with psycopg.connect(committed_db) as slow:
        slow.execute(INSERT, ["slow", 1])
        append("quick")
        order.sequence()
        assert ordered() == [("quick", 1)]
    order.sequence()
    assert ordered() == [("quick", 1), ("slow", 1)]


def test_any_page_of_the_order_can_be_read(db):
    append("a", 2 * order.SEGMENT + 1)
    order.sequence()
    append("b", 3)
    assert_whole()
    everything = order.read(0, 10**6)
    for after in (0, 1, order.SEGMENT - 1, order.SEGMENT, 2 * order.SEGMENT, len(everything)):
        for limit in (1, 2, order.SEGMENT, order.SEGMENT + 1):
            assert order.read(after, limit) == everything[after : after + limit]


@pytest.mark.parametrize("seed", range(4))
def test_the_order_is_whole_through_rivals_long_transactions_and_kills(committed_db, seed):
    finished, sequencers, seen = threading.Semaphore(0), set(), []
    stop = threading.Event()

    def write(number):
        rng = random.Random(f"{seed} {number}")
        for _ in range(60):
            with suppress(IntegrityError, OperationalError), transaction.atomic():
                for stream in sorted(rng.sample("abcdefgh", rng.randint(1, 3))):
                    append(stream, rng.randint(1, 3))
                if rng.random() < 0.1:
                    query("SELECT 1 FROM pg_sleep(0.03)")
                transaction.set_rollback(rng.random() < 0.1)
        finished.release()

    def sequence():
        while not stop.is_set():
            try:
                sequencers.add(query("SELECT pg_backend_pid()")[0][0])
                order.sequence()
            except OperationalError:
                connection.close()

    def kill():
        rng, writers = random.Random(seed), 3
        while writers:
            writers -= finished.acquire(timeout=rng.uniform(0, 0.02))
            query("SELECT pg_terminate_backend(pid) FROM unnest(%s::int[]) pid", (list(sequencers),))
            sequencers.clear()
        stop.set()

    def read():
        while not stop.wait(0.005):
            seen.extend(ordered(len(seen)))

    at_once([*(lambda n=n: write(n) for n in range(3)), sequence, sequence, kill, read])
    assert_whole()
    assert seen == ordered()[: len(seen)] != []
