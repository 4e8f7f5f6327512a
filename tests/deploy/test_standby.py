"""A real streaming standby: as a read replica, and as the first host of a URL."""

import shutil
import signal
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from config.local import binaries
from config.local.folder import DataFolder
from config.local.ports import LOOPBACK
from config.local.postgres import Postgres
from events import order, replica, store
from events.connections import last_errors
from events.sql import query
from tests.support.accounts import PASSWORD, register
from tests.support.background import follow
from tests.support.client import Api
from tests.support.commands import succeeds
from tests.support.database import Databases, django_on
from tests.support.matches import exported, lines, recorded, timeless
from tests.support.stack import wait_until

pytestmark = pytest.mark.slow

GRANTS = """ALTER ROLE tatami REPLICATION
GRANT EXECUTE ON FUNCTION pg_wal_replay_pause, pg_wal_replay_resume TO tatami
"""


class Pair:
    def __init__(self, primary, standby):
        self.primary, self.standby, self.databases = primary, standby, Databases(primary)

    def on_standby(self, statement, *parameters):
        with psycopg.connect(self.standby.url(), autocommit=True) as connection:
            return connection.execute(statement, parameters).fetchone()[0]

    def catch_up(self):
        follow()
        order.sequence()
        [(written,)] = query("SELECT pg_current_wal_lsn()::text")
        wait_until(lambda: self.on_standby("SELECT pg_last_wal_replay_lsn() >= %s::pg_lsn", written))

    @contextmanager
    def paused(self):
        self.on_standby("SELECT pg_wal_replay_pause()")
        try:
            wait_until(lambda: self.on_standby("SELECT pg_get_wal_replay_pause_state()") == "paused")
            yield
        finally:
            self.on_standby("SELECT pg_wal_replay_resume()")

    @contextmanager
    def frozen(self):
        postmaster = self.standby.process()
        processes = [postmaster, *postmaster.children()]
        for process in processes:
            process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            for process in processes:
                process.send_signal(signal.SIGCONT)


@pytest.fixture(scope="module")
def pair():
    with tempfile.TemporaryDirectory(prefix="tatami-tests-") as scratch:
        Path(scratch).chmod(0o711)
        primary = Postgres(DataFolder(Path(scratch, "primary")), {"fsync": "off"})
        with primary.running():
            pass
        primary.as_superuser(GRANTS)
        with (primary.path / "pg_hba.conf").open("a") as rules:
            rules.write(f"host replication tatami {LOOPBACK}/32 scram-sha-256\n")
        shutil.copytree(primary.folder.path, Path(scratch, "standby"))
        Path(scratch, "standby/postgres/standby.signal").touch()
        with primary.running():
            following = {"fsync": "off", "primary_conninfo": make_conninfo(primary.url())}
            with Postgres(DataFolder(Path(scratch, "standby")), following).running() as standby:
                yield Pair(primary, standby)


@pytest.fixture
def on_primary(monkeypatch):
    """The events that the store has read from the primary, but for the endings that cursors stand for."""
    read = []

    def noting(statement, *parameters):
        rows = query(statement, *parameters)
        if "body FROM event" in statement:
            read.extend(row for row in rows if row[1] != "ended")
        return rows

    monkeypatch.setattr(store, "query", noting)
    return read


def read_all(reader, match):
    """Every kind of answer that a replica has a part in."""
    return {
        "export": exported(reader, match),
        "exports": lines(reader.send("GET", "/exports")),
        "events": reader.events(match, "&include=state"),
        "past": timeless(reader.read(match, "?at=5")),
        "feed": reader.all("/feed?limit=1000"),
    }


def test_a_replica_spares_the_primary_and_never_changes_an_answer(
    pair, django_db_blocker, settings, no_limits, on_primary, monkeypatch
):
    monkeypatch.setattr(replica, "REST_SECONDS", 0.2)

    def compared(match):
        """The answers, and how many events the primary had to give for them."""
        settings.TATAMI_REPLICA_URL = ""
        right = read_all(reader, match)
        settings.TATAMI_REPLICA_URL = replica_url
        on_primary.clear()
        assert read_all(reader, match) == right
        return right, len(on_primary)

    with pair.databases.migrated() as url, django_on(url, django_db_blocker):
        replica_url = pair.standby.url(conninfo_to_dict(url)["dbname"])
        reader, erased = register("reader"), register("forgotten")
        first = recorded(erased, visibility="public")
        pair.catch_up()
        wait_until(lambda: compared(first)[1] == 0, 15)

        with pair.paused():
            assert "forgotten" in str(compared(first)[0])
            erased.call("DELETE", "/me", {"current_password": PASSWORD})
            second = recorded(reader, visibility="public")
            answers, _ = compared(second)
            assert [export["id"] for export in answers["exports"]] == [first["id"], second["id"]]
            assert "forgotten" not in str(answers) + str(compared(first)[0])
            on_primary.clear()
            exported(reader, first)
            assert not on_primary
        pair.catch_up()

        silence = last_errors.silence
        with pair.frozen():
            assert compared(second)[1] > 0
        assert last_errors.silence == silence
        pair.standby._stop()
        assert compared(second)[1] > 0
        pair.standby.start()
        wait_until(lambda: compared(second)[1] == 0)


def test_a_replica_of_a_discarded_history_is_passed_over(pair, django_db_blocker, settings, no_limits):
    with pair.databases.migrated() as url, django_on(url, django_db_blocker):
        name, player = conninfo_to_dict(url)["dbname"], Api(Api().post("/accounts", {})["token"])
        match = player.create(visibility="public")
        pair.catch_up()
        with django_on(pair.primary.url(), django_db_blocker):
            query("SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s", [name])
            query("CREATE DATABASE rewound TEMPLATE " + name)
        player.act(match, match["legal_actions"][0])
        player.do(match, "resign")
        pair.catch_up()
        settings.TATAMI_REPLICA_URL = pair.standby.url(name)
        wait_until(lambda: replica._replica(settings.TATAMI_REPLICA_URL).query("SELECT 1", []))
        with django_on(pair.primary.url("rewound"), django_db_blocker):
            player.act(match, other := match["legal_actions"][-1])
            player.do(match, "resign")
            pair.catch_up()
            assert exported(player, match)["events"][2]["action"] == other != match["legal_actions"][0]


def test_commands_find_the_primary_though_the_standby_is_listed_first(pair, tmp_path):
    def both(url):
        ports = ",".join(conninfo_to_dict(each.url())["port"] for each in (pair.standby, pair.primary))
        several = make_conninfo(url, host=f"{LOOPBACK},{LOOPBACK}", port=ports)
        return {"DATABASE_URL": several, "TATAMI_SECRET_KEY": "x"}

    with pair.databases.migrated() as source, pair.databases.empty() as target:
        name = conninfo_to_dict(target)["dbname"]
        wait_until(lambda: pair.on_standby("SELECT count(*) FROM pg_database WHERE datname = %s", name))
        with pair.paused():
            with psycopg.connect(source, autocommit=True) as connection:
                connection.execute("INSERT INTO tally VALUES ('only on the primary', 1)")
                psql = binaries.client("psql", connection.info.server_version // 10_000)
            succeeds("backup", tmp_path / "dump", env=both(source))
            succeeds("restore", tmp_path / "dump", env=both(target))
            env = both(target) | {"PATH": str(psql.parent)}
            assert "only on the primary" in succeeds("dbshell", "--", "-c", "TABLE tally", env=env)
