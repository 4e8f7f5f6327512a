import subprocess

import psycopg
import pytest

from config.local.folder import DataFolder
from config.local.parts import tatami
from config.local.postgres import Postgres
from tests.support.commands import refused, succeeds
from tests.support.environment import clean_environment
from tests.support.playing import Guest

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def backup(server, tmp_path_factory):
    """A backup of a running server, and a guest who was in the middle of a match."""
    guest = Guest(server.url)
    guest.play_a_round()
    path = tmp_path_factory.mktemp("backups") / "tatami 1.dump"
    succeeds("backup", path, env={"DATABASE_URL": server.database_url})
    return path, guest, guest.log()


def test_a_match_goes_on_after_a_round_trip_through_a_data_folder(backup, databases, start_stack, tmp_path):
    path, guest, log = backup
    succeeds("restore", path, "--data", tmp_path / "data")
    assert not Postgres(DataFolder(tmp_path / "data")).process()
    piped = subprocess.check_output(
        tatami("backup", "-", "--data", tmp_path / "data"), env=clean_environment()
    )

    with databases.empty() as url:
        subprocess.run(
            tatami("restore", "-"), input=piped, env={**clean_environment(), "DATABASE_URL": url}, check=True
        )
        stack = start_stack(database_url=url, parts=["web", "quick", "sweeper"])
        guest.base = stack.api
        assert guest.log() == log
        succeeds("rebuild", "--check", env=stack.env)
        guest.play_a_round()
        with (
            psycopg.connect(url) as connection,
            pytest.raises(psycopg.Error, match=r"(?i)append|never|immutable"),
        ):
            connection.execute("DELETE FROM event")


def test_a_backup_is_private_and_replaces_no_file_unasked(backup, server):
    path = backup[0]
    before = path.read_bytes()
    assert path.stat().st_mode & 0o077 == 0
    assert "--force" in refused("backup", path, env={"DATABASE_URL": server.database_url})
    assert "did not answer" in refused(
        "backup", path, "--force", env={"DATABASE_URL": server.database_url + "_gone"}
    )
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def test_a_restore_overwrites_nothing(backup, server):
    assert "already has tables" in refused("restore", backup[0], env={"DATABASE_URL": server.database_url})


def test_a_cut_off_backup_restores_nothing(backup, databases, tmp_path):
    whole = backup[0].read_bytes()
    (tmp_path / "cut").write_bytes(whole[:-200])
    with databases.empty() as url:
        assert "pg_restore" in refused("restore", tmp_path / "cut", env={"DATABASE_URL": url})
        assert "no tables" in refused("backup", tmp_path / "empty", env={"DATABASE_URL": url})


def test_another_kind_of_file_is_refused_before_a_folder_is_made(tmp_path):
    (tmp_path / "match.json").write_text("{}")
    assert "is not a backup" in refused("restore", tmp_path / "match.json", "--data", tmp_path / "data")
    assert "Cannot read" in refused("restore", tmp_path / "missing", "--data", tmp_path / "data")
    assert not (tmp_path / "data").exists()
