"""docs/hosting.md: its files as it installs them, with paths and ports moved. No systemd runs."""

import os
import re
import shlex
import socket
import ssl
import subprocess
import sys
import sysconfig
from contextlib import contextmanager
from importlib import metadata

import httpx
import msgspec
import pytest

from api.http.problems import Problem
from config.local.ports import free_port
from tests.rigs.served import Served
from tests.support.environment import ROOT, clean_environment, program
from tests.support.live import Remote
from tests.support.manual import blocks
from tests.support.stack import wait_until

pytestmark = pytest.mark.slow

# No ACME, admin port, port 80 or UDP, and nothing added to the trust store. The fullest log.
ON_LOOPBACK = """
debug
admin off
local_certs
skip_install_trust
auto_https disable_redirects
default_bind 127.0.0.1
servers {
    protocols h1 h2
}
"""


@pytest.fixture(scope="module")
def machine(tmp_path_factory):
    """A stand-in for `/`, after the page's second step."""
    root = tmp_path_factory.mktemp("machine")
    for folder in ("etc/systemd/system", "etc/caddy", "var/lib/tatami-backups"):
        (root / folder).mkdir(parents=True)
    [step] = blocks("docs/hosting.md", "sh", "A public server")
    step = step.replace(" /etc/", f" {root}/etc/").replace("DOMAIN=games.example.com", "DOMAIN=localhost")
    subprocess.run(["bash", "-ec", step], cwd=ROOT, check=True)
    for unit in (root / "etc/systemd/system").iterdir():
        text = re.sub(r"(?<=[= ])/(?=etc/|var/lib/)", f"{root}/", unit.read_text())
        unit.write_text(text.replace("/opt/tatami/bin", sysconfig.get_path("scripts")))
    return root


def unit(machine, name):
    """Its command and its environment."""
    text = (machine / "etc/systemd/system" / name).read_text()
    [command], [file] = (re.findall(rf"^{key}=(.*)", text, re.M) for key in ("ExecStart", "EnvironmentFile"))
    env = dict(re.findall(r"^Environment=(TATAMI_DATA)=(.*)", text, re.M))
    env |= re.findall(r"^(\w+)=(.*)", (machine / file).read_text(), re.M)
    return shlex.split(command), clean_environment() | env


def test_systemd_has_no_complaint_about_the_units(machine):
    units = sorted((machine / "etc/systemd/system").iterdir())
    assert len(units) == 3
    done = subprocess.run([program("systemd-analyze"), "verify", *units], capture_output=True, text=True)
    # It reads the machine's own units too, and a key that it does not know is only a warning.
    assert [line for line in done.stderr.splitlines() if "tatami" in line] == []
    assert done.returncode == 0, done.stderr


@pytest.fixture(scope="module")
def served(machine):
    """The unit's command, in a folder that has a module of every name that it could import."""
    trap = machine / "working-directory"
    trap.mkdir()
    for name in {*sys.stdlib_module_names, *metadata.packages_distributions(), "api", "config", "games"}:
        if name.isidentifier():
            (trap / f"{name}.py").write_text(f"open({str(machine / 'imported')!r}, 'a').write(__name__)")
    (machine / "var/lib/tatami").symlink_to(machine / "data")
    command, env = unit(machine, "tatami.service")
    # Each test has a Caddy of its own, on another port. The server must start before any is up.
    assert env["TATAMI_HEARTBEAT_URL"] == "https://localhost"
    env["TATAMI_HEARTBEAT_URL"] = f"https://localhost:{free_port()}"
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(str(machine / "notify"))
        systemd.settimeout(60)
        env |= {"NOTIFY_SOCKET": str(machine / "notify"), "TATAMI_RATE_LIMITS": "on"}
        with Served(machine, env, [*command, "--host", "localhost"], cwd=trap) as server:
            assert systemd.recv(100) == b"READY=1"
            yield server


@contextmanager
def caddy(machine, folder, upstream):
    """Yields its URL, and a client that trusts its authority alone."""
    port = free_port()
    site = (machine / "etc/caddy/Caddyfile").read_text().replace("\n{\n", "\n{" + ON_LOOPBACK, 1)
    site = site.replace("\nlocalhost {", f"\nlocalhost:{port} {{").replace(":8000", f":{upstream}")
    assert "skip_install_trust" in site
    (folder / "Caddyfile").write_text(site)
    env = {"PATH": os.defpath, **dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))}
    command = [program("caddy"), "run", "--config", "Caddyfile"]
    with (
        (folder / "log").open("w") as log,
        subprocess.Popen(command, cwd=folder, env=env, stderr=log) as process,
    ):

        def handshake():
            assert process.poll() is None, (folder / "log").read_text()
            try:
                trust = ssl.create_default_context(cafile=folder / "caddy/pki/authorities/local/root.crt")
                trust.set_alpn_protocols(["h2"])
                with (
                    socket.create_connection(("127.0.0.1", port)) as plain,
                    trust.wrap_socket(plain, server_hostname="localhost") as secure,
                ):
                    assert secure.selected_alpn_protocol() == "h2"
            except OSError:
                return None
            return trust

        try:
            trust = wait_until(handshake)
            with httpx.Client(verify=trust, timeout=60, trust_env=False) as http:
                yield f"https://localhost:{port}", http
        finally:
            process.kill()


def test_a_match_is_played_and_streamed_through_caddy(machine, served, tmp_path):
    with caddy(machine, tmp_path, served.port) as (url, http):
        guest = Remote(url, sign_up=False)
        guest.http = http
        guest.token = guest.post("/accounts", {})["token"]
        match = guest.create(game="strawberry-ninja", seats=["me", "ai:easy"])
        path = f"/matches/{match['id']}"
        with guest.stream(f"{path}/stream", {"Last-Event-ID": "0"}) as messages:
            streamed = (data["version"] for event, data, _ in messages if event == "event")
            seen = []
            while (match := guest.call("GET", f"{path}/wait"))["status"] == "running":
                if match["legal_actions"]:
                    version = guest.act(match)["version"]
                    # Each event arrives before the next move is made, so nothing buffers.
                    while version not in seen:
                        seen.append(next(streamed))
            assert [*seen, *streamed] == list(range(1, match["version"] + 1))
        assert match["status"] == "finished"
        assert guest.call("GET", f"{path}/events?limit=1")["next"].startswith(url)
        assert "Strict-Transport-Security" in http.get(url).raise_for_status().headers
        # All else is ready. The heartbeat looks for Caddy on another port.
        assert http.get(f"{url}/readyz").json()["reason"] == "proxy_unreachable"
        for hidden in ("/metrics", "/metrics/", "/%6detrics"):
            assert msgspec.json.decode(http.get(url + hidden).content, type=Problem).code == "not_found"


def test_without_the_server_caddy_answers_503_and_logs_no_url(machine, tmp_path):
    with caddy(machine, tmp_path, free_port()) as (url, http):
        response = http.get(f"{url}/api/v1/me/stream?ticket=hunter2", headers={"Referer": "hunter2"})
        assert (response.status_code, response.headers["Retry-After"]) == (503, "1")
        assert response.headers["Content-Type"] == "application/problem+json"
        assert msgspec.json.decode(response.content, type=Problem).code == "unavailable"
        wait_until(lambda: "connection refused" in (tmp_path / "log").read_text())
    assert "hunter2" not in (tmp_path / "log").read_text()


def test_the_nightly_backup_keeps_seven(machine, served):
    backups = machine / "var/lib/tatami-backups"
    for day in range(1, 8):
        (backups / f"tatami-2020010{day}T040000Z.dump").touch()
    command, env = unit(machine, "tatami-backup.service")
    subprocess.run(command, env=env, cwd=machine / "working-directory", check=True)
    *older, newest = sorted(backups.iterdir())
    assert len(older) == 6
    assert newest.read_bytes().startswith(b"PGDMP")


def test_nothing_was_imported_from_the_working_directory(machine, served):
    assert not (machine / "imported").exists(), (machine / "imported").read_text()
