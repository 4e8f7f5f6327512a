"""Processes of the last release go on working on a database that this one has migrated."""

from pathlib import Path

import psycopg

from config.local import dumps
from tests.support.database import migrate

COLUMNS = """
SELECT table_name, column_name, data_type,
       is_nullable = 'NO' AND column_default IS NULL AND is_identity = 'NO'
FROM information_schema.columns WHERE table_schema = 'public'"""


def test_they_keep_their_columns_and_their_work_is_taken_up(databases, monkeypatch):
    with databases.empty() as url, psycopg.connect(url, autocommit=True) as old:
        monkeypatch.setenv("DATABASE_URL", url)
        with (Path(__file__).parent / "2/database.dump").open("rb") as dump:
            dumps.restore(dump)
        before = {(table, column): kind for table, column, kind, _ in old.execute(COLUMNS)}
        migrate(url)
        after = old.execute(COLUMNS).fetchall()
        assert before.items() <= {(table, column): kind for table, column, kind, _ in after}.items()
        tables = {table for table, _ in before}
        required = {(table, column) for table, column, _, needed in after if needed and table in tables}
        # A trigger fills it from `sponsor`.
        assert required - before.keys() == {("snapshot", "owner")}

        old.execute("DELETE FROM job")
        old.execute("UPDATE webhook_delivery SET due_at = now()")
        old.execute("UPDATE review SET status = 'queued'")
        old.execute("UPDATE queue_entry SET expires_at = now()")
        old.execute("UPDATE tournament SET game = game")
        taken_up = {work for (work,) in old.execute("SELECT work FROM job")}
        assert taken_up >= {"delivery", "review", "pairing", "tournament"}

        old.execute("INSERT INTO pending_ending (match, at) VALUES ('left to the followers', now())")
        assert old.execute("TABLE pending_ending").fetchall() == []
        old.execute("UPDATE snapshot SET sponsor = 'ada'")
        assert old.execute("SELECT DISTINCT owner FROM snapshot").fetchall() == [("ada",)]
