import os
import shutil
import stat
import subprocess

import psycopg
import pytest
from psycopg.conninfo import make_conninfo

from config.local import binaries
from config.local.errors import LocalError
from config.local.folder import DataFolder
from config.local.postgres import Postgres
from tests.support.environment import unavailable
from tests.support.stack import wait_until

pytestmark = pytest.mark.slow


def ask(postgres, statement):
    with psycopg.connect(postgres.url()) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchone()[0] if cursor.description else None


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A database in an awkward place: a private home, and a long path with spaces, quotes and accents."""
    home = tmp_path_factory.mktemp("home")
    home.chmod(0o700)
    folder = DataFolder(home / "my games" / ("très long " * 15).strip() / "ada's $data")
    with Postgres(folder).running() as postgres:
        ask(postgres, "CREATE TABLE kept AS SELECT 7 AS number")
    assert stat.S_IMODE(home.stat().st_mode) == 0o700
    return folder


def test_it_is_durable_private_and_on_loopback(folder):
    with Postgres(folder).running() as postgres:
        assert ask(postgres, "SHOW fsync") == ask(postgres, "SHOW synchronous_commit") == "on"
        assert ask(postgres, "SHOW listen_addresses") == "127.0.0.1"
        assert ask(postgres, "SHOW is_superuser") == "off"
        assert postgres.process().uids().real != 0
        assert not any(
            "password" in word or folder.read("postgres-password") in word
            for word in postgres.process().cmdline()
        )
        for wrong in ({"password": "guess"}, {"user": "postgres"}):
            with pytest.raises(psycopg.OperationalError, match=r"authentication failed|pg_hba"):
                psycopg.connect(make_conninfo(postgres.url(), **wrong))
    assert all(path.stat().st_mode & 0o077 == 0 for path in folder.path.iterdir())


def test_the_last_user_to_leave_stops_it(folder):
    first, second = Postgres(folder).running(), Postgres(folder).running()
    first.__enter__()
    with second as postgres:
        first.__exit__(None, None, None)
        assert ask(postgres, "SELECT number FROM kept") == 7
    assert postgres.process() is None


def test_it_comes_back_on_the_same_port_after_a_kill_with_every_commit(folder):
    with Postgres(folder).running() as postgres:
        url = postgres.url()
        ask(postgres, "CREATE TABLE just_before AS SELECT 8 AS number")
        postgres.process().kill()
        wait_until(lambda: not postgres.process())
        postgres.start()
        assert postgres.url() == url
        assert ask(postgres, "SELECT number FROM just_before") == 8


def test_a_process_that_now_has_the_old_id_is_neither_mistaken_for_it_nor_harmed(folder):
    owner = (folder.path / "postgres").stat().st_uid
    with subprocess.Popen(["sleep", "600"], user=owner) as stranger:
        try:
            record = folder.path / "postgres/postmaster.pid"
            record.write_text(f"{stranger.pid}\n/somewhere\n1\n20000\n\n127.0.0.1\n0 0\nready\n")
            os.chown(record, owner, -1)
            with Postgres(folder).running() as postgres:
                assert ask(postgres, "SELECT number FROM kept") == 7
            assert stranger.poll() is None
        finally:
            stranger.kill()


def test_an_empty_record_from_a_kill_during_start_up_is_no_obstacle(folder):
    (folder.path / "postgres/postmaster.pid").touch()
    with Postgres(folder).running() as postgres:
        assert ask(postgres, "SELECT number FROM kept") == 7


def test_a_copy_of_a_stopped_folder_opens_elsewhere(folder, tmp_path):
    shutil.copytree(folder.path, tmp_path / "copy")
    with Postgres(folder).running() as original, Postgres(DataFolder(tmp_path / "copy")).running() as copy:
        assert copy.url() != original.url()
        assert ask(copy, "SELECT number FROM kept") == 7


def test_someone_elses_postgres_folder_is_left_alone(tmp_path):
    (tmp_path / "postgres").mkdir()
    (tmp_path / "postgres/notes.txt").write_text("mine")
    with (
        pytest.raises(LocalError, match="not a Postgres data directory"),
        Postgres(DataFolder(tmp_path)).running(),
    ):
        pass
    assert (tmp_path / "postgres/notes.txt").read_text() == "mine"


def test_with_none_installed_conda_forges_is_fetched_once_and_runs(tmp_path_factory, monkeypatch, capsys):
    cache = (
        tmp_path_factory.mktemp("cache") if os.geteuid() else binaries.cache_folder() / f"test-{os.getpid()}"
    )
    monkeypatch.setenv("TATAMI_CACHE", str(cache))
    monkeypatch.delenv(binaries.SETTING, raising=False)
    monkeypatch.setattr(binaries, "USUAL_PLACES", ())
    monkeypatch.setattr(shutil, "which", lambda name: None)
    folder = DataFolder(tmp_path_factory.mktemp("fetched"))
    try:
        for _ in range(2):
            with Postgres(folder).running() as postgres:
                assert ask(postgres, "SHOW server_version").startswith(f"{binaries.FETCHED_MAJOR}.")
        assert capsys.readouterr().err.count("Fetching Postgres") == 1
    except LocalError as error:
        if "Could not fetch" not in str(error):
            raise
        unavailable(f"conda-forge: {error}")
    finally:
        shutil.rmtree(cache)
