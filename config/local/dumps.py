"""Backups: `pg_dump` and `pg_restore`, of the server's own major version.

A database may hold more than Tatami: extensions, or a provider's own schemas. Tatami's objects are
those in the schema of its tables that belong to an owner of one of them. Nothing else is restored.
"""

import os
import re
import shutil
import subprocess
import tempfile
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, NamedTuple

import psycopg
from psycopg import sql
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from config import env
from config.local import binaries
from config.local.errors import LocalError
from events import connections, sessions

# Whoever restores a backup owns what is in it, whatever the roles were called where it was made.
PORTABLE = ["--no-owner", "--no-privileges"]
# A dump begins with its list of contents, which is far shorter than this.
HEAD_BYTES = 16 << 20

_RELATIONS = """
SELECT relname, pg_get_userbyid(relowner), EXISTS (
    SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = pg_class.oid AND deptype = 'e'
) FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
WHERE nspname = current_schema() AND relkind IN ('r', 'p', 'v', 'm', 'f', 'S')
"""


class Relation(NamedTuple):
    name: str
    owner: str
    of_extension: bool


class Survey(NamedTuple):
    major: int
    user: str
    schema: str
    schemas: list[str]
    relations: list[Relation]
    """Those of `schema`."""


def dump(target: Path | None) -> None:
    """One consistent snapshot, to a file or standard output. The broker's queues hold only wake-ups."""
    url = _address(writing=False)
    database, tables = _survey(url), _table_names()
    owners = {each.owner for each in database.relations if each.name in tables}
    if not owners:
        raise LocalError("The database has no tables of Tatami's, so there is nothing to back up.")
    options = ["--format=custom", f"--schema={sql.Identifier(database.schema).as_string()}", *PORTABLE]
    options += [
        f"--exclude-table={sql.Identifier(database.schema, each.name).as_string()}"
        for each in database.relations
        if each.of_extension or each.owner not in owners
    ]
    _run("pg_dump", database.major, url, [*options, *([f"--file={target}"] if target else [])])


def restore(source: IO[bytes]) -> None:
    """All of it or none, and never over existing data."""
    url = _address(writing=True)
    database, tables = _survey(url), _table_names()
    if any(
        each.name in tables or (each.owner == database.user and not each.of_extension)
        for each in database.relations
    ):
        raise LocalError(
            "The database already has tables, and a restore overwrites nothing. "
            "Name a new folder with --data, or an empty database with DATABASE_URL."
        )
    with _connected(url) as connection:
        if sessions.in_use(connection):
            raise LocalError(sessions.IN_USE)
    head = source.read(HEAD_BYTES)
    listed = subprocess.run(
        [binaries.client("pg_restore", database.major), "--list"], input=head, capture_output=True
    )
    if listed.returncode:
        raise LocalError(listed.stderr.decode(errors="replace").strip())
    with tempfile.NamedTemporaryFile("w", prefix="tatami-restore-") as chosen:
        chosen.writelines(_own_entries(listed.stdout.decode(errors="replace"), tables, database))
        chosen.flush()
        options = ["--single-transaction", f"--use-list={chosen.name}", *PORTABLE]
        _run("pg_restore", database.major, url, options, head, source)


def _address(*, writing: bool) -> str:
    """Of several hosts, the primary is chosen. A single one can be backed up though it be read-only."""
    settings = env.read()
    given = conninfo_to_dict(settings.direct_database_url or settings.database_url)
    options: dict[str, Any] = {"connect_timeout": 10}
    if writing or "," in f"{given.get('host')} {given.get('hostaddr')}":
        options["target_session_attrs"] = connections.OPTIONS["target_session_attrs"]
    url = make_conninfo("", **options | given)
    if _shares_sessions(url):
        raise LocalError(
            "That address is a pooler in transaction mode. pg_dump and pg_restore would leave settings on "
            "its sessions that break the server. Set TATAMI_DIRECT_DATABASE_URL to Postgres's own address."
        )
    return url


def _shares_sessions(url: str) -> bool:
    """Two clients that each have a session to themselves are answered by two processes, and no others."""
    with _connected(url) as one, _connected(url) as other:
        answers = [each.execute("SELECT pg_backend_pid()").fetchone() for each in [one, other] * 3]
    return len(set(answers)) != 2 or answers[:2] * 3 != answers


@contextmanager
def _connected(url: str) -> Iterator[psycopg.Connection[Any]]:
    try:
        with psycopg.connect(url, autocommit=True, prepare_threshold=None) as connection:
            yield connection
    except psycopg.OperationalError as error:
        raise LocalError(f"The database did not answer: {error}") from None


def _own_entries(contents: str, tables: Collection[str], target: Survey) -> list[str]:
    """Tatami's lines in a dump's list of contents, such as `215; 1259 16390 TABLE public event tatami`."""
    found = [
        (schema, owner)
        for schema, name, owner in re.findall(r"^\d+; 1259 \d+ TABLE (.+?) (\S+) (.+)$", contents, re.M)
        if name in tables
    ]
    if not found:
        raise LocalError("That dump has none of Tatami's tables.")
    [(schema, _)] = Counter(schema for schema, _ in found).most_common(1)
    owners = "|".join({re.escape(owner) for place, owner in found if place == schema})
    wanted = rf"[A-Z ]+ {re.escape(schema)} .+ (?:{owners})"
    if schema not in target.schemas:
        wanted += rf"|SCHEMA - {re.escape(schema)} .*"
    return re.findall(rf"^\d+; \d+ \d+ (?:{wanted})\n", contents, re.M)


def _table_names() -> set[str]:
    import django
    from django.apps import apps

    django.setup()
    return {model._meta.db_table for model in apps.get_models(include_auto_created=True)}


def _survey(url: str) -> Survey:
    with _connected(url) as connection:
        [(user, schema, schemas)] = connection.execute(
            "SELECT current_user, current_schema(), ARRAY(SELECT nspname FROM pg_namespace)"
        )
        relations = [Relation(*row) for row in connection.execute(_RELATIONS)]
        return Survey(connection.info.server_version // 10_000, user, schema, schemas, relations)


def _run(
    program: str, major: int, url: str, options: list[str], head: bytes = b"", rest: IO[bytes] | None = None
) -> None:
    """Run a program on the database, with `head` and then `rest` as its input."""
    # Any user of the machine can read a command line, so the password goes another way.
    address = {name: str(value) for name, value in conninfo_to_dict(url).items()}
    variables = dict(os.environ)
    if password := address.pop("password", None):
        variables["PGPASSWORD"] = password
    command = [
        str(binaries.client(program, major)),
        "--no-password",
        "--dbname",
        make_conninfo(**address),
        *options,
    ]
    with tempfile.TemporaryFile("w+", errors="replace") as errors:
        with (
            suppress(BrokenPipeError),
            subprocess.Popen(command, env=variables, stdin=subprocess.PIPE, stderr=errors) as process,
        ):
            assert process.stdin
            process.stdin.write(head)
            if rest:
                shutil.copyfileobj(rest, process.stdin)
        if process.wait():
            errors.seek(0)
            raise LocalError(errors.read().strip() or f"{program} ended with status {process.returncode}.")
