"""Redis behind TLS or behind sentinels, and workers of every kind."""

import socket
import subprocess
import sys
import tomllib
from contextlib import contextmanager

import pytest
from celery import Celery
from kombu.exceptions import OperationalError

from config import broker
from config.local.ports import free_port
from events import wake_ups
from events.sql import query
from server.matches.storage import queue_liveness
from tests.rigs.certificates import self_signed
from tests.support.commands import refused
from tests.support.environment import ROOT, program
from tests.support.fixtures import sign_up
from tests.support.playing import Guest
from tests.support.stack import wait_until

pytestmark = pytest.mark.slow


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def redis(folder, port, *options):
    command = [program("redis-server", "valkey-server"), *map(str, options), "--bind", "127.0.0.1"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as process:
        try:
            wait_until(lambda: listens(port))
            yield
        finally:
            process.kill()


def publish(monkeypatch, url):
    monkeypatch.setenv("CELERY_BROKER_URL", url)
    with Celery(set_as_current=False, fixups=[]) as app:
        app.conf.update(broker.celery_settings(), task_publish_retry=False)
        app.conf.broker_transport_options.update(socket_connect_timeout=30, socket_timeout=30)
        with app.connection_for_write() as connection:
            app.send_task("wake-up", queue="quick", connection=connection)


def test_a_certificate_is_verified_unless_the_url_says_otherwise(tmp_path, monkeypatch):
    chain, key = self_signed("localhost", tmp_path)
    port = free_port()
    tls = ["--tls-port", port, "--tls-cert-file", chain, "--tls-key-file", key, "--tls-auth-clients", "no"]
    with redis(tmp_path, port, "--port", 0, *tls):
        publish(monkeypatch, f"rediss://localhost:{port}/0?ssl_ca_certs={chain}")
        publish(monkeypatch, f"rediss://127.0.0.1:{port}/0?ssl_cert_reqs=none")
        publish(monkeypatch, f"rediss://127.0.0.1:{port}/0?ssl_ca_certs={chain}&ssl_check_hostname=false")
        for url in (f"rediss://localhost:{port}/0", f"rediss://127.0.0.1:{port}/0?ssl_ca_certs={chain}"):
            with pytest.raises(OperationalError, match="CERTIFICATE_VERIFY_FAILED"):
                publish(monkeypatch, url)


@pytest.mark.parametrize(
    ("url", "complaint"),
    [
        ("sentinel://:hunter2@127.0.0.1:1/0", "master_name=NAME"),
        ("rediss://:hunter2@127.0.0.1:1/0?ssl_cert_reqs=requried", "must be required or none"),
    ],
)
def test_a_url_that_cannot_work_is_refused(url, complaint):
    env = {"CELERY_BROKER_URL": url, "DATABASE_URL": "postgresql://127.0.0.1:1/x", "TATAMI_SECRET_KEY": "x"}
    said = refused("worker", "--queue", "quick", env=env)
    assert complaint in said
    assert "hunter2" not in said


def test_sentinels_lead_to_redis_and_spawned_children_do_the_work(start_stack, tmp_path):
    master, sentinel = free_port(), free_port()
    (tmp_path / "sentinel.conf").write_text(f"port {sentinel}\nsentinel monitor club 127.0.0.1 {master} 1\n")
    with (
        redis(tmp_path, master, "--port", master),
        redis(tmp_path, sentinel, tmp_path / "sentinel.conf", "--sentinel"),
    ):
        url = f"sentinel://127.0.0.1:{sentinel}/0?master_name=club"
        stack = start_stack(env={"CELERY_BROKER_URL": f"{url};{url}"}, parts=[])
        as_on_macos = (
            "import billiard; billiard.set_start_method('spawn'); from config.cli.main import main; "
            "main(['worker', '--queue', 'quick', '--concurrency', '2'])"
        )
        stack.add("quick", [sys.executable, "-P", "-c", as_on_macos])
        stack.start("web", "quick", "sweeper")
        Guest(stack.url).play_a_round()
        assert "Traceback" not in stack.log("quick")


def test_a_queue_without_a_worker_is_silent_and_does_not_grow(start_stack, committed_db):
    start_stack(database_url=committed_db, parts=["webhooks", "sweeper"])
    wait_until(lambda: queue_liveness.silences()["webhooks"] < 60)
    assert queue_liveness.silences()["search"] == float("inf")
    ada = sign_up("ada")
    for _ in range(10):
        ada.create("strawberry-ninja", ["ai:hard", "me"])

    def waiting():
        return query("SELECT count(*) FROM pgmq.q_search")[0][0]

    wait_until(lambda: waiting() >= wake_ups.MOST_WAITING)
    for _ in range(2):
        wait_until(lambda: queue_liveness.silences()["webhooks"] > 1)
        wait_until(lambda: queue_liveness.silences()["webhooks"] < 1)
    assert waiting() == wake_ups.MOST_WAITING


def test_kombu_is_capped_and_has_every_private_method_that_is_overridden():
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    assert "<" in next(need for need in needs if need.startswith("kombu"))
    for ours in (broker.Channel, broker.Transport):
        overrides = [name for name, member in vars(ours).items() if name[0] == "_" and callable(member)]
        assert overrides
        assert [name for name in overrides if not hasattr(ours.__base__, name)] == []
