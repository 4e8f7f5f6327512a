"""docker-compose.yml: checked by Compose itself, and run as plain processes. No container is started."""

import json
import os
import re
import signal
import ssl
import subprocess
import time
import tomllib

import httpx
import msgspec
import pytest

from api.http.problems import Problem
from config.local.ports import free_port
from tests.rigs.certificates import self_signed
from tests.rigs.composed import Composed, services
from tests.support.commands import succeeds
from tests.support.environment import ROOT, clean_environment, program
from tests.support.manual import blocks
from tests.support.playing import Guest
from tests.support.stack import answers, wait_until

pytestmark = pytest.mark.slow

SECRETS = {"POSTGRES_PASSWORD": "a-password", "TATAMI_SECRET_KEY": "a-key"}


def problem(response):
    return msgspec.json.decode(response.content, type=Problem)


def compose_config(variables, tmp_path, *overrides):
    """In a folder of its own, away from any .env."""
    command = [
        program("docker-compose"),
        "--file",
        ROOT / "docker-compose.yml",
        *(f"--file={path}" for path in overrides),
        "--project-directory",
        tmp_path,
    ]
    return subprocess.run(
        [*command, "config", "--format", "json"], env=variables, capture_output=True, text=True
    )


def test_compose_accepts_the_file_and_reads_it_as_these_tests_do(tmp_path):
    done = compose_config(SECRETS, tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    theirs, ours = json.loads(done.stdout)["services"], services(SECRETS)
    assert theirs.keys() == ours.keys()
    for name, service in theirs.items():
        assert service["command"] == ours[name]["command"]
        assert service.get("environment", {}) == {
            k: str(v) for k, v in ours[name].get("environment", {}).items()
        }


@pytest.mark.parametrize("missing", SECRETS)
def test_no_secret_has_a_default(missing, tmp_path):
    done = compose_config({name: value for name, value in SECRETS.items() if name != missing}, tmp_path)
    assert done.returncode != 0
    assert missing in done.stderr


def test_every_lasting_service_has_a_health_check_and_only_the_proxy_a_port():
    described = services(SECRETS)
    assert {name for name, service in described.items() if "healthcheck" not in service} == {"migrate"}
    assert {name for name, service in described.items() if service.keys() & {"ports", "container_name"}} == {
        "proxy"
    }


def test_the_image_is_not_run_as_root_and_has_the_servers_pg_dump_and_the_scripts_uv():
    dockerfile = (ROOT / "Dockerfile").read_text()
    assert int(re.findall(r"^USER (\d+)$", dockerfile, re.MULTILINE)[-1]) > 0
    assert f"postgresql-client-{services(SECRETS)['postgres']['image'].split(':')[1]}" in dockerfile
    assert (
        f"uv_version={re.search(r'uv==([0-9.]+)', dockerfile)[1]}"
        in (ROOT / "scripts/environment.sh").read_text()
    )


def test_the_image_is_given_all_that_the_wheel_is_built_from():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    needed = {
        *project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"],
        project["project"]["readme"],
    }
    needed |= set(project["project"].get("license-files", []))
    assert {f"!{name}" for name in needed} <= set((ROOT / ".dockerignore").read_text().split())


@pytest.fixture(scope="module")
def composed(tmp_path_factory):
    program("nginx")
    program("redis-server", "valkey-server")
    with Composed(tmp_path_factory.mktemp("compose"), clean_environment()) as server:
        yield server


def direct(composed, web):
    return f"http://127.0.0.1:{composed.ports[web]}"


def test_a_move_through_one_web_reaches_streams_on_the_other_and_behind_the_proxy(composed):
    guest = Guest(direct(composed, "web-1"))
    guest.await_turn()
    with guest.follow(direct(composed, "web-2")) as other, guest.follow(composed.url) as proxied:
        guest.move_until_the_ai_is_to_act()
        for messages in (other, proxied):
            events = (data for event, data, _ in messages if event == "event")
            assert next(events)["by"] == "player"
            assert next(event for event in events if event["by"] != "player")["by"] == "ai"


def test_links_name_the_proxy(composed):
    guest = Guest(composed.url)
    assert guest.call("GET", f"{guest.path}/events?limit=1")["next"].startswith(composed.url)


def test_the_proxy_hides_metrics_and_speaks_in_problems(composed):
    assert httpx.get(f"{direct(composed, 'web-1')}/metrics").status_code == 200
    assert problem(httpx.get(f"{composed.url}/metrics")).code == "not_found"
    assert problem(httpx.post(f"{composed.url}/api/v1/imports", content=b" " * 6_000_000)).code == "too_large"


def test_the_proxy_opens_no_device_since_under_systemd_they_are_sockets():
    assert "/dev/" not in (ROOT / "deploy/nginx/tatami.conf").read_text()


def test_the_recipe_for_tls_gives_https_links_and_keeps_the_health_check(composed, tmp_path):
    (tmp_path / "override.yml").write_text(*blocks("docs/operations.md", "yaml"))
    proxy = json.loads(compose_config(SECRETS, tmp_path, tmp_path / "override.yml").stdout)["services"][
        "proxy"
    ]
    assert {port["published"]: port["target"] for port in proxy["ports"]} == {"8000": 8080, "443": 443}

    chain, _ = self_signed("localhost", composed.scratch)
    port = free_port()
    [recipe] = blocks("docs/operations.md", "nginx")
    tls = recipe.replace("listen 443", f"listen 127.0.0.1:{port}")
    (composed.scratch / "tatami-tls.conf").write_text(tls)
    os.kill(composed.parts["proxy"].pid, signal.SIGHUP)
    guest = Guest(composed.url)
    guest.base = f"https://localhost:{port}/api/v1"
    guest.http = httpx.Client(verify=ssl.create_default_context(cafile=chain), timeout=60, trust_env=False)
    guest.await_turn()
    assert guest.call("GET", f"{guest.path}/events?limit=1")["next"].startswith(guest.base)
    check = [
        word.replace(":8080", f":{composed.ports['proxy']}") for word in proxy["healthcheck"]["test"][1:]
    ]
    assert subprocess.run(check, env={"PATH": os.environ["PATH"]}).returncode == 0


def test_git_ignores_what_the_manual_has_you_put_in_the_checkout():
    private = [".env", "tatami.dump", "deploy/nginx/privkey.pem", "docker-compose.override.yml"]
    asked = [program("git"), "check-ignore", "--no-index", *private, "tests/formats/2/database.dump"]
    assert subprocess.check_output(asked, cwd=ROOT, text=True).split() == private


def test_no_log_holds_a_secret(composed):
    guest = Guest(composed.url)
    ticket = guest.call("POST", "/stream-tickets", {})["ticket"]
    with httpx.stream("GET", f"{composed.url}/api/v1/me/stream?ticket={ticket}") as response:
        assert response.status_code == 200
    access_log = composed.scratch / "access.log"
    wait_until(lambda: response.headers["X-Request-ID"] in access_log.read_text())
    assert all(json.loads(line)["status"] for line in access_log.read_text().splitlines())
    logs = access_log.read_text() + composed.log.read_text()
    for secret in (ticket, guest.token, composed.env["PGPASSWORD"], composed.env["TATAMI_SECRET_KEY"]):
        assert secret not in logs


@pytest.mark.parametrize("service", ["worker", "search-worker", "webhook-worker", "scheduler"])
def test_a_health_check_passes_for_a_live_process_only(composed, service, tmp_path):
    _, *check = composed.services[service]["healthcheck"]["test"]
    env = composed.parts[f"{service}-1"].env
    file, now = composed.scratch / f"{service}-1.alive", time.time()
    wait_until(lambda: file.exists() and file.stat().st_mtime > now - 6)
    assert subprocess.run(check, env=env).returncode == 0
    subprocess.run(["touch", "-t", "202001010000", tmp_path / "stale"], check=True)
    assert subprocess.run(check, env={**env, "TATAMI_HEALTH_FILE": str(tmp_path / "stale")}).returncode != 0


def test_check_deploy_is_clean_in_this_environment(composed):
    assert "no issues" in succeeds("check", "--deploy", "--fail-level", "DEBUG", env=composed.env)


def test_the_proxy_sends_reads_and_moves_on_from_a_web_that_has_lost_the_database(composed):
    guest, sick = Guest(composed.url, seats=["me", "me"]), composed.parts["web-1"]
    well, sick.env = (
        sick.env,
        {**sick.env, "DATABASE_URL": f"postgresql://tatami@127.0.0.1:{free_port()}/tatami"},
    )
    composed.kill("web-1")
    try:
        wait_until(lambda: answers(f"{direct(composed, 'web-1')}/healthz"))
        assert httpx.get(f"{direct(composed, 'web-1')}/writez").status_code == 503
        for _ in range(3):
            match = guest.act(guest.act(guest.match()))
            assert guest.match()["version"] == match["version"]
    finally:
        sick.env = well
        composed.kill("web-1")
    composed.await_ready()


def test_with_no_web_the_proxy_answers_503(composed):
    def unavailable():
        composed.kill("web-1")
        composed.kill("web-2")
        response = httpx.get(f"{composed.url}/api/v1/games")
        return response.status_code == 503 and response

    response = wait_until(unavailable)
    assert response.headers["Content-Type"] == "application/problem+json"
    assert (problem(response).code, response.headers["Retry-After"]) == ("unavailable", "1")
    composed.await_ready()
