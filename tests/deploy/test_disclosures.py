"""What a server with default settings must keep to itself."""

import subprocess

import httpx
import pytest

from config.local.parts import tatami
from tests.rigs.served import Served, clean_environment
from tests.support.live import Remote


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with Served(tmp_path_factory.mktemp("served"), clean_environment() | {"TATAMI_RATE_LIMITS": "on"}) as it:
        yield it


pytestmark = pytest.mark.slow


def test_a_taken_name_raises_nothing_in_postgres(served):
    account = {"username": "zebulon", "password": "a long password"}
    other = Remote(served.url)
    other.post("/accounts", account)
    for method, path in (("POST", "/accounts"), ("PATCH", "/me")):
        assert other.refused(method, path, account | {"username": "Zebu1on"})["code"] == "name_taken"
    assert "ERROR" not in served.folder.read("postgres.log")


def test_postgres_logs_no_value_of_a_statement_that_fails(served):
    rename = "from server.accounts.models import Account as A; A.objects.update(username='hunter2')"
    Remote(served.url), Remote(served.url)
    assert subprocess.run(tatami("shell", "-c", rename), env=served.env, capture_output=True).returncode
    log = served.folder.read("postgres.log")
    assert ("duplicate key" in log, "hunter2" in log) == (True, False)


@pytest.mark.parametrize("header", ["X-Forwarded-For", "Forwarded", "X-Real-IP"])
def test_metrics_are_not_served_through_a_proxy(served, header):
    assert httpx.get(f"{served.url}/metrics", headers={header: "203.0.113.9"}).status_code == 404
    assert httpx.get(f"{served.url}/metrics").status_code == 200


def test_a_proxy_that_nobody_declared_is_named(served):
    stranger = Remote(served.url, sign_up=False)
    stranger.token = "unknown"
    for number in range(121):
        problem = stranger.refused("GET", "/me", headers={"X-Forwarded-For": f"203.0.113.{number}"})
    assert (problem["status"], "TATAMI_TRUSTED_PROXIES" in problem["detail"]) == (429, True)
    assert "TATAMI_TRUSTED_PROXIES" not in stranger.refused("GET", "/me")["detail"]
    assert served.log.read_text().count("TATAMI_TRUSTED_PROXIES") == 1


def test_a_backup_through_a_shells_redirection_is_private(served, tmp_path):
    with (path := tmp_path / "tatami.dump").open("wb") as file:
        path.chmod(0o644)
        subprocess.run(tatami("backup", "-"), env=served.env, stdout=file, check=True)
    assert (path.stat().st_mode & 0o777, path.read_bytes()[:5]) == (0o600, b"PGDMP")
