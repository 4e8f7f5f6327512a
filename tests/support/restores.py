"""Rewinding a stack's database, as an operator would."""

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from tests.support.commands import succeeds


def back_up(stack, path):
    succeeds("backup", path, env={"DATABASE_URL": stack.database_url})


def restore(stack, path, parts):
    """Kill the running parts, replace the database and start them. Returns what was said."""
    stack.kill(*parts)
    name = conninfo_to_dict(stack.database_url)["dbname"]
    with psycopg.connect(make_conninfo(stack.database_url, dbname="tatami"), autocommit=True) as admin:
        admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
        admin.execute(f"CREATE DATABASE {name}")
    said = succeeds("restore", path, env={"DATABASE_URL": stack.database_url})
    stack.start(*parts)
    return said
