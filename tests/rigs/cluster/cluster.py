"""Runs `deploy/cluster/configure` on each host, and starts its services as Debian's units would."""

import os
import re
import secrets
import shlex
import shutil
import struct
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import permutations
from pathlib import Path
from typing import Any, Self, TypeVar

import httpx

from config.local.folder import SOURCE_ROOT
from tests.rigs.certificates import self_signed
from tests.rigs.cluster.hosts import Host, make_network

FILES = SOURCE_ROOT / "deploy/cluster"
DOMAIN = "tatami.test"
TATAMI = Path(sys.executable).with_name("tatami")
_CLIENTS_ADDRESS = "10.77.0.100"
_PATIENCE_SECONDS = 150
_PLAIN = {"PATH": "/usr/sbin:/usr/bin:/sbin:/bin"}
_AS_POSTGRES = [
    "setpriv",
    "--reuid=postgres",
    "--regid=postgres",
    "--init-groups",
    "env",
    "HOME=/var/lib/postgresql",
]
_POOLER = """
[databases]
tatami = host={address}
[pgbouncer]
listen_addr = {address}
unix_socket_dir =
auth_type = scram-sha-256
auth_file = /var/lib/postgresql/pooler-users
pool_mode = transaction
default_pool_size = 8
server_login_retry = 1
"""

Found = TypeVar("Found")


def until(condition: Callable[[], Found]) -> Found:
    give_up = time.monotonic() + _PATIENCE_SECONDS
    while not (found := condition()):
        if time.monotonic() > give_up:
            raise TimeoutError
        time.sleep(0.1)
    return found


class Cluster:
    """`program` is the `tatami` command that the app hosts start with."""

    url = f"https://{DOMAIN}"

    def __init__(self, scratch: Path, env: Mapping[str, str], program: Path = TATAMI) -> None:
        self.scratch, self.program, self._env = scratch, program, env
        names = ("SECRET_KEY", "ADMIN_PASSWORD", "DATABASE_PASSWORD", "REDIS_PASSWORD")
        self.secrets = {"DOMAIN": DOMAIN, **{name: secrets.token_hex(32) for name in names}}
        self._stopping = threading.Event()

    def __enter__(self) -> Self:
        self._make_hosts()
        threading.Thread(target=self._keep_running, daemon=True).start()
        for host in (self.witness, *self.databases):
            host.start("etcd", ["etcd"], _PLAIN | _settings(host.root / "etc/default/etcd"))
        self.witness.start("redis", ["redis-server", "/etc/redis/redis.conf"], _PLAIN)
        self.start_proxy()
        for host in self.databases:
            host.start("patroni", [*_AS_POSTGRES, "patroni", "/etc/patroni/config.yml"], _PLAIN)
        self.await_databases()
        for host in self.apps:
            self.start_app(host)
            self.await_app(host)
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        for host in self.hosts.values():
            host.power_off()
            shutil.rmtree(host.root)

    def start_proxy(self) -> None:
        self.proxy.start("haproxy", ["haproxy", "-db", "-f", "/etc/haproxy/haproxy.cfg"], _PLAIN)

    def start_pooler(self, host: Host) -> None:
        """It stands for a hosted database's, and is no part of deploy/cluster."""
        home = host.root / "var/lib/postgresql"
        (home / "pooler-users").write_text(f'"tatami" "{self.secrets["DATABASE_PASSWORD"]}"')
        (home / "pooler.ini").write_text(_POOLER.format(address=host.address))
        host.start("pgbouncer", [*_AS_POSTGRES, "pgbouncer", "/var/lib/postgresql/pooler.ini"], _PLAIN)

    def start_app(self, host: Host, **settings: str) -> None:
        unit = (host.root / "etc/systemd/system/tatami.service.d/cluster.conf").read_text()
        _, *arguments = shlex.split(re.findall("^ExecStart=(.+)", unit, re.M)[0])
        skew = {"LD_PRELOAD": str(self.scratch / "skew.so"), "SKEW_FILE": str(host.root / "skew")}
        env = self.env | skew | {"TATAMI_DATA": "/var/lib/tatami"} | settings
        host.start("tatami", [self.program, *arguments], env)

    def set_clock(self, host: Host, seconds_ahead: int) -> None:
        with os.fdopen(os.open(host.root / "skew", os.O_WRONLY | os.O_CREAT), "wb") as file:
            file.write(struct.pack("l", seconds_ahead))

    def await_app(self, host: Host) -> None:
        until(lambda: self.answers(f"http://{host.name}:8000/readyz"))

    def await_databases(self) -> list[Host]:
        """The primary and then its synchronous standby, once they are that."""

        def roles() -> list[Host]:
            for primary, standby in permutations(self.databases):
                if self.is_in_role(primary, "primary") and self.is_in_role(standby, "synchronous"):
                    return [primary, standby]
            return []

        return until(roles)

    def is_in_role(self, host: Host, role: str) -> bool:
        return self.answers(f"http://{host.name}:8008/{role}")

    def answers(self, url: str) -> bool:
        with suppress(httpx.TransportError):
            return self.http.get(url).is_success
        return False

    def run(self, *arguments: Any) -> None:
        subprocess.run([self.program, *arguments], env=self.env, check=True, stdout=sys.stderr)

    def _make_hosts(self) -> None:
        listed = (FILES / "hosts").read_text()
        addresses = {name: address for address, name in re.findall(r"^([\d.]+) (\w+)", listed, re.M)}
        (self.scratch / "hosts").write_text(f"127.0.0.1 localhost\n{listed}{addresses['proxy']} {DOMAIN}\n")
        make_network(_CLIENTS_ADDRESS, self.scratch / "hosts")
        self.hosts = {name: Host(name, address, self.scratch) for name, address in addresses.items()}
        self.databases = [self.hosts["db1"], self.hosts["db2"]]
        self.apps = [self.hosts["app1"], self.hosts["app2"]]
        self.witness, self.proxy = self.hosts["witness"], self.hosts["proxy"]

        (file := self.scratch / "secrets").write_text("".join(f"{k}={v}\n" for k, v in self.secrets.items()))
        for host in self.hosts.values():
            env = _PLAIN | {"DESTDIR": str(host.root)}
            subprocess.run(host.command(FILES / "configure", file), env=env, check=True)
        for host in self.databases:
            (host.root / "var/lib/postgresql").mkdir()
            shutil.chown(host.root / "var/lib/postgresql", "postgres")
        for host in self.apps:
            self.set_clock(host, 0)
        source = Path(__file__).with_name("skew.c")
        subprocess.run(["cc", "-shared", "-fPIC", "-o", self.scratch / "skew.so", source], check=True)

        chain, key = self_signed(DOMAIN, self.scratch)
        (self.proxy.root / "etc/haproxy/tatami.pem").write_text(chain.read_text() + key.read_text())
        os.environ["SSL_CERT_FILE"] = str(chain)
        self.env = {
            **self._env,
            **_settings(self.apps[0].root / "etc/tatami.env"),
            "SSL_CERT_FILE": str(chain),
        }
        self.http = httpx.Client(timeout=1, trust_env=False)

    def _keep_running(self) -> None:
        while not self._stopping.wait(1):
            for host in self.hosts.values():
                host.restart_what_has_ended()


def _settings(file: Path) -> dict[str, str]:
    return dict(re.findall(r"^(\w+)=(.*)", file.read_text(), re.M))
