"""The fixtures that every other database test stands on."""

from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from django.db import connection


def query(statement):
    with connection.cursor() as cursor:
        cursor.execute(statement)
        return cursor.fetchone()[0] if cursor.description else None


@pytest.mark.parametrize("repeat", [1, 2])
def test_db_is_migrated_and_rolled_back(db, repeat):
    query("CREATE TABLE scratch ()")
    assert query("SELECT count(*) FROM django_migrations") > 0


@pytest.mark.parametrize("repeat", [1, 2])
def test_committed_db_is_new_and_seen_by_other_threads_and_connections(committed_db, repeat):
    query("CREATE TABLE scratch AS SELECT 7 AS number")

    def from_a_thread():
        try:
            return query("SELECT number FROM scratch")
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool, psycopg.connect(committed_db) as other:
        assert pool.submit(from_a_thread).result() == 7
        assert other.execute("SELECT number FROM scratch").fetchone() == (7,)
