"""What clients see while a part of the server is away, and when it returns."""

import json
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx
import psycopg
import pytest

from config.local.folder import DataFolder
from config.local.parts import tatami
from config.local.ports import free_port
from config.local.postgres import Postgres
from tests.rigs.served import family, kill
from tests.support.database import migrate
from tests.support.environment import program
from tests.support.playing import Guest
from tests.support.stack import answers, wait_until

pytestmark = pytest.mark.slow

NEEDED = ["web", "quick", "sweeper"]


@pytest.fixture
def postgres(tmp_path):
    with Postgres(DataFolder(tmp_path / "data"), {"fsync": "off"}).running() as own:
        migrate(own.url())
        yield own


def test_without_postgres_requests_get_503_and_all_recovers_without_a_restart(postgres, start_stack):
    stack = start_stack(database_url=postgres.url())
    guest = Guest(stack.url)
    match = guest.await_turn()
    move = {"version": match["version"], "action": match["legal_actions"][0]}
    pids = {name: stack.pid(name) for name in stack.parts}

    postgres.process().kill()
    wait_until(lambda: not postgres.process())
    wait_until(lambda: guest.send("GET", guest.path).status_code == 503)
    reads = [
        guest.path,
        f"{guest.path}/events",
        f"{guest.path}/wait",
        f"{guest.path}/stream",
        "/me/stream",
        "/matches",
    ]
    writes = [(f"{guest.path}/actions", move), ("/accounts", {})]
    for response in [guest.send("GET", path) for path in reads] + [
        guest.send("POST", *each) for each in writes
    ]:
        assert (response.status_code, response.json()["code"]) == (503, "unavailable"), response.url
        assert int(response.headers["Retry-After"]) >= 1
    assert answers(f"{stack.url}/healthz")
    assert httpx.get(f"{stack.url}/readyz").status_code == 503
    wait_until(lambda: httpx.get(f"{stack.url}/writez").status_code == 503)

    postgres.start()
    stack.wait_for("/readyz")
    stack.wait_for("/writez")
    assert guest.await_turn()["version"] == match["version"]
    with guest.follow() as messages:
        guest.play_a_round()
        first = next(data for event, data, _ in messages if event == "event")
        assert first["version"] == match["version"] + 1
    assert {name: part.alive() and part.pid for name, part in stack.parts.items()} == pids
    for name in stack.parts:
        assert all(json.loads(line)["level"] for line in stack.log(name).splitlines())
        assert postgres.folder.read("postgres-password") not in stack.log(name)


def test_a_dead_worker_only_delays_and_one_with_several_processes_takes_over(start_stack):
    stack = start_stack(parts=NEEDED)
    guest = Guest(stack.url)
    guest.await_turn()
    stack.kill("quick")
    version = guest.move_until_the_ai_is_to_act()["version"]
    assert guest.match()["version"] == version
    stack.add("forking", tatami("worker", "--queue", "quick", "--concurrency", 2))
    stack.start("forking")
    assert guest.await_turn()["version"] > version
    guest.play_a_round()


@pytest.fixture
def on_redis(start_stack, tmp_path):
    """A stack of which only Redis, its broker, has been started."""
    port = free_port()
    redis = [program("redis-server", "valkey-server"), "--bind", "127.0.0.1", "--port", str(port)]
    stack = start_stack(env={"CELERY_BROKER_URL": f"redis://127.0.0.1:{port}/0"}, parts=[])
    stack.add("redis", [*redis, "--dir", tmp_path])
    stack.start("redis")
    return stack


def test_a_dead_broker_only_delays(on_redis):
    on_redis.start(*NEEDED)
    guest = Guest(on_redis.url)
    guest.play_a_round()

    on_redis.kill("redis")
    version = guest.move_until_the_ai_is_to_act()["version"]
    assert guest.match()["version"] == version
    on_redis.start("redis")
    assert guest.await_turn()["version"] > version
    guest.play_a_round()


@contextmanager
def tasks_in_hand(stack, count):
    """Holds so many tasks of the quick worker where they claim their work."""
    claiming = "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'relation' AND query LIKE %s"
    with (
        psycopg.connect(stack.database_url) as blocker,
        psycopg.connect(stack.database_url, autocommit=True) as watcher,
    ):
        blocker.execute("LOCK snapshot IN EXCLUSIVE MODE")
        wait_until(
            lambda: watcher.execute(claiming, ["UPDATE snapshot SET attempts%"]).fetchone()[0] == count
        )
        yield
        blocker.rollback()


@pytest.mark.parametrize("concurrency", [1, 2])
def test_a_worker_that_loses_redis_during_a_task_takes_work_again(on_redis, concurrency):
    on_redis.add("quick", tatami("worker", "--queue", "quick", "--concurrency", concurrency))
    on_redis.start(*NEEDED)
    guest = Guest(on_redis.url)
    guest.play_a_round()

    with tasks_in_hand(on_redis, concurrency):
        said = on_redis.log("quick")
        on_redis.kill("redis")
    wait_until(lambda: on_redis.log("quick") != said, what="the worker to miss Redis")
    on_redis.start("redis")
    guest.play_a_round()


@pytest.mark.parametrize("concurrency", [1, 2])
def test_a_worker_that_loses_postgres_during_a_task_takes_work_again(postgres, start_stack, concurrency):
    stack = start_stack(database_url=postgres.url(), parts=[])
    stack.add("quick", tatami("worker", "--queue", "quick", "--concurrency", concurrency))
    stack.start(*NEEDED)
    guest = Guest(stack.url)
    guest.play_a_round()

    with pytest.raises(psycopg.OperationalError), tasks_in_hand(stack, concurrency):
        kill(family(postgres.process().pid))
    wait_until(lambda: not postgres.process())
    postgres.start()
    guest.play_a_round()


def test_stopping_finishes_the_move_in_hand_and_closes_streams_and_polls(start_stack):
    stack = start_stack(parts=NEEDED)
    guest, idle = Guest(stack.url, seats=["me", "me"]), Guest(stack.url, seats=["me", "me"])
    waiting = "SELECT count(*) FROM pg_locks WHERE NOT granted"
    with (
        ThreadPoolExecutor() as pool,
        idle.follow() as messages,
        psycopg.connect(stack.database_url) as blocker,
    ):
        version = guest.match()["version"]
        poll = pool.submit(idle.send, "GET", f"{idle.path}/wait?after={idle.match()['version']}&timeout=60")
        blocker.execute("LOCK event IN EXCLUSIVE MODE")
        move = pool.submit(guest.move)
        wait_until(lambda: blocker.execute(waiting).fetchone()[0])

        for name in NEEDED:
            stack.parts[name].ask_to_stop()
        assert {message.event for message in messages} <= {"match"}
        blocker.rollback()
        assert move.result()["version"] == version + 1
        assert poll.result().status_code in {200, 503}

    wait_until(lambda: not any(stack.parts[name].alive() for name in NEEDED))
    assert [stack.parts[name].status for name in NEEDED] == [os.EX_OK] * len(NEEDED)
