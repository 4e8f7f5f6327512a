"""Real servers whose database hangs, vanishes, fills up or turns out to be a standby."""

import http.client
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil
import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from events import connections
from tests.rigs.proxy import Proxy
from tests.support.live import Remote
from tests.support.matches import BERRY
from tests.support.stack import wait_until

# As on a real full disk, a small event still fits where a move does not.
FILL = """
CREATE FUNCTION full_disk() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN RAISE disk_full USING MESSAGE = 'could not extend file: No space left on device'; END $$;
CREATE TRIGGER full_disk BEFORE INSERT ON event FOR EACH ROW WHEN (length(NEW.body) > 10)
    EXECUTE FUNCTION full_disk()
"""


def probe(stack, path):
    return httpx.get(stack.url + path, trust_env=False, timeout=60)


def move(player, match):
    body = {"version": match["version"], "action": match["legal_actions"][0]}
    return player.send("POST", f"/matches/{match['id']}/actions", body)


def test_a_database_that_hangs_and_then_vanishes_gets_503s_and_then_its_successor_is_used(
    start_stack, databases
):
    with databases.migrated() as url, Proxy(int(conninfo_to_dict(url)["port"])) as proxy:
        stack = start_stack(parts=["web"], database_url=make_conninfo(url, port=proxy.port))
        ada = Remote(stack.url)
        match = ada.act(ada.create(BERRY, ["me"]))
        proxy.swallow()
        with ThreadPoolExecutor(13) as pool:
            refused = [pool.submit(ada.send, "GET", "/matches") for _ in range(10)]
            refused += [pool.submit(move, ada, match), pool.submit(probe, stack, "/readyz")]
            assert probe(stack, "/healthz").status_code == 200
            assert "tatami_database_up 0.0" in probe(stack, "/metrics").text
            assert {each.result().status_code for each in refused} == {503}
        proxy.forward_new_connections()
        wait_until(lambda: move(ada, match).status_code == 200)


def test_a_standby_gets_503s_until_the_address_leads_to_a_primary(start_stack, databases):
    stack = start_stack(parts=["web"])
    ada, name = Remote(stack.url), conninfo_to_dict(stack.database_url)["dbname"]
    match = ada.create(BERRY, ["me"])
    with psycopg.connect(databases.postgres.url(), autocommit=True) as admin:
        admin.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
        admin.execute(
            "SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity WHERE datname = %s", [name]
        )
        assert [move(ada, match).status_code, probe(stack, "/readyz").status_code] == [503, 503]
        admin.execute(f"ALTER DATABASE {name} RESET default_transaction_read_only")
    assert move(ada, match).status_code == 200


def test_a_connection_that_turns_read_only_is_given_up(committed_db):
    connection = connections.connect(**conninfo_to_dict(committed_db))
    connection.execute("SET default_transaction_read_only = on")
    with pytest.raises(psycopg.OperationalError, match="read-only"):
        connection.execute("DELETE FROM heartbeat")
    assert connection.closed


def test_postgres_limits_statements_and_takes_a_frozen_process_s_locks_away(committed_db, monkeypatch):
    monkeypatch.setattr(connections, "_statement_seconds", 2)
    with connections.connect(**conninfo_to_dict(committed_db)) as connection:
        names = ("statement_timeout", "idle_in_transaction_session_timeout")
        assert [connection.execute(f"SHOW {name}").fetchone()[0] for name in names] == ["2s", "15s"]


def test_a_full_disk_is_named_and_clocks_get_its_time_back(start_stack):
    stack = start_stack(parts=["web", "quick", "sweeper"])
    ada = Remote(stack.url)
    match = ada.act(ada.create(BERRY, ["me"], clock={"move_seconds": 4, "on_timeout": "forfeit"}))
    deadline = time.monotonic() + 4
    with psycopg.connect(stack.database_url, autocommit=True) as database:
        database.execute(FILL)
        assert move(ada, match).status_code == 503
        wait_until(lambda: "disk is full" in probe(stack, "/readyz").text)
        wait_until(lambda: time.monotonic() > deadline)
        assert "disk is full" in probe(stack, "/readyz").text
        database.execute("DROP TRIGGER full_disk ON event")
    stack.wait_for("/readyz")
    later = wait_until(lambda: (read := ada.read(match))["deadline"] > read["server_time"] and read)
    assert later["deadline"] > match["deadline"]
    assert move(ada, match).json()["status"] == "running"


def test_a_client_that_sends_all_before_it_reads_hears_why_it_is_refused(server):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
    connection.request("POST", "/api/v1/accounts", b" " * 8_000_000)
    assert connection.getresponse().status == 413


def test_the_streams_of_a_web_process_that_died_are_no_longer_counted(start_stack):
    stack = start_stack(parts=["web"], web_workers=2)
    ada = Remote(stack.url)

    def counts(streams):
        try:
            return f"tatami_open_streams {streams}.0" in probe(stack, "/metrics").text
        except httpx.TransportError:
            return False

    with ada.stream("/me/stream"):
        wait_until(lambda: counts(1))
        for child in psutil.Process(stack.pid("web")).children():
            if any(each.laddr.port == stack.port and each.raddr for each in child.net_connections()):
                child.kill()
        wait_until(lambda: counts(0))
