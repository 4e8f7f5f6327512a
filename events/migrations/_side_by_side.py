"""Lets processes of version 1 go on working on a database that version 2 has migrated.

These migrations leave in place whatever version 1 reads or writes. Version 3 may drop it.
"""

from django.db import migrations


def adopt(table: str, jobs: str) -> migrations.RunSQL:
    """`jobs` schedules the due work of `{rows}`: now of all, and later of each that version 1 writes."""
    jobs += " ON CONFLICT (work, id) DO UPDATE"
    jobs += " SET version = job.version + 1, due = least(job.due, excluded.due)"
    return migrations.RunSQL(
        [
            f"CREATE FUNCTION adopt_{table}() RETURNS trigger LANGUAGE plpgsql"
            f" AS $$ BEGIN {jobs.format(rows='(SELECT NEW.*) written')}; RETURN NULL; END $$",
            # Version 1 gives its connections no name.
            f"CREATE TRIGGER adopt AFTER INSERT OR UPDATE ON {table} FOR EACH ROW"
            f" WHEN (current_setting('application_name') <> 'tatami') EXECUTE FUNCTION adopt_{table}()",
            jobs.format(rows=table),
        ]
    )


def forget(*operations: migrations.operations.base.Operation) -> migrations.SeparateDatabaseAndState:
    """Take fields or models out of Django's sight, and leave them in the database."""
    return migrations.SeparateDatabaseAndState(state_operations=operations)
