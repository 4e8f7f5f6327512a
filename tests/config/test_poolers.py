"""Behind a real PgBouncer the server works, though each transaction gets another session."""

import os
import subprocess
from contextlib import ExitStack

import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from config.local.parts import tatami
from config.local.ports import free_port, is_free
from tests.support.commands import refused, succeeds
from tests.support.environment import program
from tests.support.live import Remote
from tests.support.stack import wait_until

pytestmark = pytest.mark.slow

SETTINGS = """
[databases]
{dbname} = host={host} port={port} user={user} password={password}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {listen}
unix_socket_dir =
auth_type = any
pool_mode = {mode}
default_pool_size = {size}
"""


@pytest.fixture
def pooler(databases, tmp_path):
    """Its URL, Postgres's own, and a function that starts it."""
    with ExitStack() as cleanup:
        url, port, file = cleanup.enter_context(databases.migrated()), free_port(), tmp_path / "pool.ini"

        def start(mode, size):
            file.write_text(SETTINGS.format(**conninfo_to_dict(url), listen=port, mode=mode, size=size))
            user = ["-u", "nobody"] if os.geteuid() == 0 else []
            process = cleanup.enter_context(subprocess.Popen([program("pgbouncer"), "-q", *user, file]))
            cleanup.callback(process.kill)
            wait_until(lambda: not is_free(port))

        yield make_conninfo(url, port=port), url, start


@pytest.mark.parametrize("listens", [False, True])
def test_a_match_is_played_through_a_small_pool_of_transactions(pooler, start_stack, listens):
    pooled, direct, start = pooler
    start("transaction", 3)
    env = {"TATAMI_DIRECT_DATABASE_URL": direct} if listens else {}
    ada = Remote(start_stack(database_url=pooled, env=env).url)
    match = ada.create(seats=["me", "ai:easy"])
    with ada.stream(f"/matches/{match['id']}/stream") as messages:
        next(messages)
        for _ in range(15):
            match = ada.act(ada.get(f"/matches/{match['id']}/wait"))
        assert any(message.id == match["version"] for message in messages)


def test_limits_hold_in_a_transaction_and_reach_no_other_client(pooler):
    pooled, _, start = pooler
    start("transaction", 1)
    code = """
from django.db import transaction
from events import connections, sql
connections.limit_waits(3)
with transaction.atomic():
    print(*sql.query("SHOW statement_timeout")[0])
print(*sql.query("SHOW statement_timeout")[0])"""
    said = subprocess.check_output(
        tatami("shell", "-v0", "-c", code), env=os.environ | {"DATABASE_URL": pooled}
    )
    assert said.split() == [b"3s", b"0"]


@pytest.mark.parametrize("mode", ["session", "transaction"])
def test_a_backup_leaves_no_setting_on_a_shared_session(pooler, tmp_path, mode):
    pooled, direct, start = pooler
    start(mode, 3)
    env = {"DATABASE_URL": pooled}
    if mode == "transaction":
        assert "TATAMI_DIRECT_DATABASE_URL" in refused("backup", tmp_path / "dump", env=env)
        env["TATAMI_DIRECT_DATABASE_URL"] = direct
    succeeds("backup", tmp_path / "dump", env=env)
    with psycopg.connect(pooled) as connection:
        assert connection.execute("SELECT count(*) FROM event").fetchone() == (0,)
