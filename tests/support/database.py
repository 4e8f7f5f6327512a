"""A private Postgres for the test run, and databases cloned from a migrated template."""

import itertools
import os
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest
from django.db import connection
from psycopg.conninfo import conninfo_to_dict

from config.local.folder import DataFolder
from config.local.parts import tatami
from config.local.postgres import Postgres
from tests.support.environment import clean_environment

TEMPLATE = "migrated"
# Not read from the environment, where a test's monkeypatch may put back a database that is gone.
_pointed_at = {"url": os.environ["DATABASE_URL"]}


def migrate(url):
    env = {**clean_environment(), "DATABASE_URL": url, "TATAMI_SECRET_KEY": os.environ["TATAMI_SECRET_KEY"]}
    done = subprocess.run(tatami("migrate"), env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


class Databases:
    def __init__(self, postgres):
        self.postgres = postgres
        self._numbers = itertools.count(1)
        self._has_template = False

    @contextmanager
    def empty(self, template="template0"):
        """The URL of a new database with nothing in it, which is dropped afterwards."""
        name = f"test_{next(self._numbers)}"
        self._execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        try:
            yield self.postgres.url(name)
        finally:
            self._execute(f"DROP DATABASE {name} WITH (FORCE)")

    def migrated(self):
        """Like `empty`, but as `tatami migrate` leaves it."""
        if not self._has_template:
            self._execute(f"DROP DATABASE IF EXISTS {TEMPLATE}")
            self._execute(f"CREATE DATABASE {TEMPLATE}")
            migrate(self.postgres.url(TEMPLATE))
            self._has_template = True
        return self.empty(TEMPLATE)

    def _execute(self, statement):
        with psycopg.connect(self.postgres.url(), autocommit=True) as admin:
            admin.execute(statement)


def _point_django_at(url):
    connection.close()
    parts = conninfo_to_dict(url)
    # Every thread's connection shares this one dictionary.
    connection.settings_dict.update(
        NAME=parts["dbname"],
        USER=parts["user"],
        PASSWORD=parts.get("password", ""),
        HOST=parts["host"],
        PORT=parts.get("port", ""),
    )
    os.environ["DATABASE_URL"] = _pointed_at["url"] = url


@contextmanager
def django_on(url, blocker):
    """Point Django's default connection, in every thread, at another database for this block."""
    before = _pointed_at["url"]
    with blocker.unblock():
        _point_django_at(url)
        try:
            yield url
        finally:
            _point_django_at(before)


@pytest.fixture(scope="session")
def databases():
    with tempfile.TemporaryDirectory(prefix="tatami-tests-") as scratch:
        Path(scratch).chmod(0o711)
        folder = DataFolder(Path(scratch, "data"))
        with Postgres(folder, {"fsync": "off", "max_connections": "400"}).running() as postgres:
            yield Databases(postgres)


@pytest.fixture(scope="session")
def django_db_setup(databases, django_db_blocker):
    """The database behind pytest-django's `db`, in which each test is rolled back."""
    with databases.migrated() as url:
        with django_db_blocker.unblock():
            _point_django_at(url)
        yield
        with django_db_blocker.unblock():
            connection.close()


@pytest.fixture
def committed_db(databases, django_db_blocker):
    """The URL of a database of this test's own, which Django uses and really commits to.

    It takes the place of `transactional_db`, whose clean-up the events table refuses. A thread
    that queries must call `connection.close()` when it is done.
    """
    with databases.migrated() as url, django_on(url, django_db_blocker):
        yield url
