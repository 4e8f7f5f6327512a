import subprocess

import httpx
import psycopg
import pytest

from config.local import binaries
from config.local.folder import DataFolder
from config.local.parts import tatami
from config.local.postgres import Postgres
from tests.support.commands import refused, succeeds
from tests.support.environment import clean_environment
from tests.support.playing import Guest

pytestmark = pytest.mark.slow


def push_key(stack):
    return httpx.get(f"{stack.api}/server", timeout=60).json()["web_push_key"]


@pytest.fixture(scope="module")
def backup(server, tmp_path_factory):
    """A backup of a running server, and a guest who was in the middle of a match."""
    guest = Guest(server.url)
    guest.play_a_round()
    push_key(server)  # It is made on first use.
    path = tmp_path_factory.mktemp("backups") / "tatami 1.dump"
    succeeds("backup", path, env={"DATABASE_URL": server.database_url})
    return path, guest, guest.log()


def test_a_match_goes_on_after_a_round_trip_through_a_data_folder(
    backup, server, databases, start_stack, tmp_path
):
    path, guest, log = backup
    succeeds("restore", path, "--nothing-lost", "--data", tmp_path / "data")
    assert not Postgres(DataFolder(tmp_path / "data")).process()
    piped = subprocess.check_output(
        tatami("backup", "-", "--data", tmp_path / "data"), env=clean_environment()
    )

    with databases.empty() as url:
        subprocess.run(
            tatami("restore", "-", "--nothing-lost"),
            input=piped,
            env={**clean_environment(), "DATABASE_URL": url},
            check=True,
        )
        stack = start_stack(database_url=url, parts=["web", "quick", "sweeper"])
        guest.base = stack.api
        assert guest.log() == log
        assert push_key(stack) == push_key(server)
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


PROVIDERS_OWN = """CREATE EXTENSION pg_stat_statements
CREATE SCHEMA provider
CREATE TABLE provider.account (secret text)
CREATE TABLE public."Provider's notes" (id serial PRIMARY KEY)
CREATE FUNCTION public.provider_auth() RETURNS int LANGUAGE sql AS 'SELECT 1'
"""
CONTENTS = """
SELECT table_name, (xpath('//n/text()', query_to_xml(
    format('SELECT count(*) AS n FROM %I', table_name), false, true, '')))[1]::text
FROM information_schema.tables WHERE table_schema = 'public' AND table_name !~ 'pg_stat|Provider'
UNION SELECT indexname, indexdef FROM pg_indexes WHERE schemaname = 'public' AND tablename !~ 'Provider'
UNION SELECT conname, '' FROM pg_constraint WHERE connamespace = 'public'::regnamespace AND conname !~ 'Prov'
UNION SELECT sequencename, last_value::text FROM pg_sequences
    WHERE schemaname = 'public' AND sequencename !~ 'Provider'
UNION SELECT tgname, tgenabled::text FROM pg_trigger WHERE NOT tgisinternal
"""


def contents(url):
    with psycopg.connect(url) as connection:
        return set(connection.execute(CONTENTS))


def test_a_providers_own_objects_are_neither_dumped_nor_in_the_way(backup, databases, tmp_path):
    hosted = Postgres(DataFolder(tmp_path / "hosted"), {"fsync": "off"})
    with hosted.running(), psycopg.connect(hosted.url(), autocommit=True) as connection:
        major = connection.info.server_version // 10_000
        connection.execute("CREATE DATABASE second")
    for name in ("tatami", "second"):
        hosted.as_superuser(PROVIDERS_OWN, name)

    with hosted.running():
        succeeds("restore", backup[0], env={"DATABASE_URL": hosted.url()})
        succeeds("backup", tmp_path / "new", env={"DATABASE_URL": hosted.url()})
        listed = subprocess.check_output([binaries.client("pg_restore", major), "--list", tmp_path / "new"])
        assert not any(word in listed for word in (b"pg_stat_statements", b"notes", b"SCHEMA - provider"))
        succeeds("restore", tmp_path / "new", "--nothing-lost", env={"DATABASE_URL": hosted.url("second")})
        assert contents(hosted.url("second")) == (whole := contents(hosted.url()))
        assert ("append_only", "A") in whole

        # The first release dumped all that it could read, and only a superuser can restore an extension.
        everything = ["--format=custom", "-N", "pgmq", "-N", "provider", "-T", '"Provider"*', hosted.url()]
        (tmp_path / "old").write_bytes(
            subprocess.check_output([binaries.client("pg_dump", major), *everything])
        )
    with databases.empty() as url:
        succeeds("restore", tmp_path / "old", "--nothing-lost", env={"DATABASE_URL": url})
        assert contents(url) == whole


def test_keep_removes_only_older_dated_backups_and_only_after_a_success(server, tmp_path):
    names = [f"tatami-2020010{day}T040000Z.dump" for day in (1, 2, 3)] + ["tatami-before-upgrade.dump"]
    for name in names:
        (tmp_path / name).touch()
    refused("backup", tmp_path, "--keep", 2, env={"DATABASE_URL": server.database_url + "_gone"})
    assert sorted(path.name for path in tmp_path.iterdir()) == names
    succeeds("backup", tmp_path, "--keep", 2, env={"DATABASE_URL": server.database_url})
    older, new, other = sorted(tmp_path.iterdir())
    assert [older.name, other.name] == names[2:]
    assert new.read_bytes().startswith(b"PGDMP")
    assert "needs a folder" in refused("backup", new, "--keep", 2)
