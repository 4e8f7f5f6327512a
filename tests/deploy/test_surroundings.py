"""What the server makes of the place where it is started: the folder, the address and the database."""

import psycopg
import pytest

from config.connections import to_allow
from config.local import environment
from config.local.errors import LocalError
from config.local.folder import DataFolder
from config.local.ports import listening_address
from config.local.postgres import Postgres
from tests.support.commands import refused, succeeds

pytestmark = pytest.mark.slow


def test_a_host_may_be_a_name():
    assert listening_address("localhost", 8000) == "127.0.0.1"
    assert listening_address("[::1]", 8000) == listening_address("::1", 8000) == "::1"
    with pytest.raises(LocalError, match="no IP address"):
        listening_address("a..b", 8000)


def test_a_helper_module_is_no_command():
    assert "documents" not in [line.split()[0] for line in succeeds("--help").splitlines() if line]
    assert "There is no command 'documents'" in refused("documents")


@pytest.mark.parametrize("place", ["DATABASE {name}", "SCHEMA public"])
def test_migrate_names_the_privilege_that_it_lacks(place, databases):
    with databases.migrated() if "DATABASE" in place else databases.empty() as url:
        with psycopg.connect(url, autocommit=True) as connection:
            place = place.format(name=connection.info.dbname)
            connection.execute("DROP SCHEMA IF EXISTS pgmq CASCADE")
            connection.execute(f"REVOKE CREATE ON {place} FROM PUBLIC, tatami, pg_database_owner")
            if connection.execute("SELECT has_schema_privilege('public', 'CREATE')").fetchone()[0]:
                # Before version 15 the schema is the superuser's, who alone can revoke that.
                place = f"DATABASE {connection.info.dbname}"
                connection.execute(f"REVOKE CREATE ON {place} FROM tatami")
        said = refused("migrate", env={"DATABASE_URL": url, "TATAMI_SECRET_KEY": "x"})
    assert f"permission denied for {place.lower()}" in said
    assert "needs CREATE" in said


def test_postgres_has_room_for_many_webs_even_if_it_was_running_before(tmp_path, monkeypatch):
    monkeypatch.delenv("DATABASE_URL")
    monkeypatch.setattr("signal.signal", lambda *_: None)
    folder = DataFolder(tmp_path / "data")
    with (
        Postgres(folder, {"fsync": "off"}).running() as before,
        environment.database(folder, connections=to_allow(16)),
        psycopg.connect(before.url()) as connection,
    ):
        assert int(connection.execute("SHOW max_connections").fetchone()[0]) >= 16 * 40
