"""Behind a real PgBouncer the server works, or its start names the cause."""

import os
import subprocess
from contextlib import ExitStack

import pytest
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from config import poolers
from config.local.errors import LocalError
from config.local.parts import tatami
from config.local.ports import free_port, is_free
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
def pooled(databases, tmp_path):
    with ExitStack() as cleanup:

        def start(mode, size):
            url, port, file = cleanup.enter_context(databases.migrated()), free_port(), tmp_path / "pool.ini"
            file.write_text(SETTINGS.format(**conninfo_to_dict(url), listen=port, mode=mode, size=size))
            user = ["-u", "nobody"] if os.geteuid() == 0 else []
            process = cleanup.enter_context(subprocess.Popen([program("pgbouncer"), "-q", *user, file]))
            cleanup.callback(process.kill)
            wait_until(lambda: not is_free(port))
            return make_conninfo(url, port=port)

        yield start


def test_a_pool_of_sessions_works(pooled, start_stack):
    ada = Remote(start_stack(parts=["web"], database_url=pooled("session", 30)).url)
    match = ada.create()
    with ada.stream(f"/matches/{match['id']}/stream") as messages:
        next(messages)
        assert ada.act(match)["version"] == next(messages).id == 3


def test_a_pool_of_transactions_stops_the_start(pooled):
    env = os.environ | {"DATABASE_URL": pooled("transaction", 30)}
    command = tatami("web", "--port", free_port())
    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=120)
    assert (done.returncode, "pool_mode = session" in done.stderr) == (1, True)


def test_a_pool_that_is_too_small_is_named(pooled, monkeypatch):
    url = pooled("session", 3)
    poolers.check(url, 3)
    monkeypatch.setattr(poolers, "PATIENCE_SECONDS", 1)
    with pytest.raises(LocalError, match="only 3 of the 4"):
        poolers.check(url, 4)
