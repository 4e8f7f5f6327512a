"""Backups: `pg_dump` and `pg_restore`, of the server's own major version."""

import os
import subprocess
from pathlib import Path
from typing import IO

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from config.local import binaries
from config.local.errors import LocalError

# Whoever restores a backup owns what is in it, whatever the roles were called where it was made.
PORTABLE = ["--no-owner", "--no-privileges"]


def dump(url: str, target: Path | None) -> None:
    """One consistent snapshot, to a file or standard output. The broker's queues hold only wake-ups."""
    major, tables = _survey(url)
    if not tables:
        raise LocalError("The database has no tables, so there is nothing to back up.")
    output = [f"--file={target}"] if target else []
    _run("pg_dump", major, url, ["--format=custom", "--exclude-schema=pgmq", *PORTABLE, *output])


def restore(url: str, source: IO[bytes]) -> None:
    """All of it or none, and never over existing data."""
    major, tables = _survey(url)
    if tables:
        raise LocalError(
            "The database already has tables, and a restore overwrites nothing. "
            "Name a new folder with --data, or an empty database with DATABASE_URL."
        )
    _run("pg_restore", major, url, ["--single-transaction", *PORTABLE], stdin=source)


def _survey(url: str) -> tuple[int, bool]:
    """The server's major version, and whether the database has any table."""
    try:
        with psycopg.connect(url, connect_timeout=10) as connection:
            table = connection.execute("SELECT FROM pg_tables WHERE schemaname = current_schema() LIMIT 1")
            return connection.info.server_version // 10_000, table.fetchone() is not None
    except psycopg.ProgrammingError:
        raise LocalError("DATABASE_URL is not a postgresql:// URL.") from None
    except psycopg.OperationalError as error:
        raise LocalError(f"The database did not answer: {error}") from None


def _run(program: str, major: int, url: str, options: list[str], stdin: IO[bytes] | None = None) -> None:
    # Any user of the machine can read a command line, so the password goes another way.
    address = {name: str(value) for name, value in conninfo_to_dict(url).items()}
    env = dict(os.environ)
    if password := address.pop("password", None):
        env["PGPASSWORD"] = password
    command = [
        str(binaries.client(program, major)),
        "--no-password",
        "--dbname",
        make_conninfo(**address),
        *options,
    ]
    done = subprocess.run(command, env=env, stdin=stdin, stderr=subprocess.PIPE, text=True)
    if done.returncode:
        raise LocalError(done.stderr.strip() or f"{program} ended with status {done.returncode}.")
