"""`scripts/serve`, from its first start to its last, through every way of ending."""

import signal
import socket

import httpx
import psutil
import pytest

from config.local.postgres import Postgres
from tests.rigs.served import Served
from tests.support.commands import is_running, refused, succeeds
from tests.support.environment import ROOT, clean_environment
from tests.support.playing import Guest
from tests.support.stack import wait_until

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    scratch = tmp_path_factory.mktemp("with spaces")
    with Served(scratch, clean_environment(), [str(ROOT / "scripts/serve")], cwd=scratch) as server:
        yield server


def test_it_says_where_it_is_and_listens_on_loopback_only(served):
    assert f"curl -d '{{}}' {served.url}/api/v1/accounts" in served.log.read_text()
    assert httpx.get(f"{served.url}/readyz").status_code == 200
    sockets = [each for process in served.processes() for each in _sockets(process)]
    assert {each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN} == {"127.0.0.1"}


def _sockets(process):
    try:
        return process.net_connections()
    except psutil.Error:
        return []


def test_a_new_folder_gets_the_demo_matches(served):
    finished = httpx.get(f"{served.url}/api/v1/matches?status=finished").json()["results"]
    assert {match["game"] for match in finished} == {"ninjato", "strawberry-ninja"}


def test_the_hard_ai_thinks_at_a_lower_priority(served):
    nice = {name: psutil.Process(pid).nice() for name, pid in served.pids().items()}
    assert nice["search"] == min(nice["web"] + 10, 19)


def test_a_folder_in_use_is_refused_and_its_server_is_unharmed(served):
    before = served.pids()
    said = refused("serve", "--port", 0, "--data", served.folder.path)
    assert f"is in use by process {served.process.pid}" in said
    assert "is in use" in refused("restore", "-", "--data", served.folder.path)
    assert served.pids() == before


def test_a_port_in_use_is_refused_before_a_database_is_made(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in refused("serve", "--port", port, "--data", tmp_path)
    assert not (tmp_path / "postgres").exists()


def test_a_file_is_no_data_folder_and_70000_no_port(tmp_path):
    (tmp_path / "file").touch()
    assert "is a file" in refused("serve", "--data", tmp_path / "file")
    assert "There is no port 70000" in refused("serve", "--port", 70000, "--data", tmp_path / "data")


@pytest.mark.parametrize("names", [["postgres"], ["web", "quick", "search", "webhooks", "sweeper"]])
def test_a_killed_part_comes_back(served, names):
    guest = Guest(served.url)
    guest.play_a_round()
    log, before = guest.log(), served.pids()
    for name in names:
        # Only the part's first process, so that its children are left for the supervisor.
        psutil.Process(before[name]).kill()
    wait_until(lambda: all(served.pids().get(name, before[name]) != before[name] for name in names))
    guest.await_turn()
    assert guest.log() == log
    guest.play_a_round()


@pytest.mark.parametrize("victim", ["supervisor", "everything"])
def test_the_next_start_recovers_with_nothing_lost_or_left_over(served, victim):
    guest = Guest(served.url)
    guest.play_a_round()
    log, old = (
        guest.log(),
        [psutil.Process(pid) for name, pid in served.pids().items() if name != "postgres"],
    )
    if victim == "supervisor":
        served.process.kill()
        served.process.wait()
        # What is left keeps serving, and a command does not take its database away.
        succeeds("rebuild", "--check", "--data", served.folder.path)
        assert guest.log() == log
        served.start()
    else:
        served.kill(victim)
    assert not any(map(is_running, old))
    assert guest.log() == log
    guest.play_a_round()


def test_a_command_joins_the_servers_database_and_leaves_it_running(served):
    postgres = Postgres(served.folder).process()
    succeeds("rebuild", "--check", "--data", served.folder.path)
    assert is_running(postgres)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_all_that_it_started(served, number):
    if served.process.poll() is not None:
        served.start()
    processes = served.processes()
    served.process.send_signal(number)
    served.process.send_signal(number)
    assert served.process.wait(100) == 0
    wait_until(lambda: not any(map(is_running, processes)), 10)
