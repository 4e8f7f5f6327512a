"""docker-compose.yml without Docker: its commands and environment as plain processes, on loopback.

Only addresses and paths are changed. Postgres is the embedded one, and the supervisor of
`tatami serve` stands in for `restart: unless-stopped`.
"""

import os
import re
import secrets
import shutil
import threading
import time
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, Self

import httpx
import yaml

from config.local.errors import LocalError
from config.local.folder import SOURCE_ROOT, DataFolder
from config.local.parts import Part, tatami
from config.local.ports import LOOPBACK, free_port
from config.local.postgres import Postgres
from config.local.supervisor import Supervisor
from tests.rigs.served import READY_SECONDS, family, kill

SCALE = {"web": 2, "worker": 2, "search-worker": 1, "webhook-worker": 1, "scheduler": 1}

NGINX = """
daemon off;
{user}
pid nginx.pid;
events {{ worker_connections 1000; }}
http {{
    {temp_paths}
    upstream tatami {{ {servers} keepalive 32; }}
    include tatami.conf;
}}
"""


def services(variables: Mapping[str, str]) -> dict[str, Any]:
    """The file's services, with `${NAME:?error}`, `${NAME:-default}` and `$$` filled in."""

    def fill(found: re.Match[str]) -> str:
        if not found["name"]:
            return "$"
        return (
            variables.get(found["name"], found["rest"]) if found["how"] == "-" else variables[found["name"]]
        )

    text = (SOURCE_ROOT / "docker-compose.yml").read_text()
    text = re.sub(r"\$\$|\$\{(?P<name>\w+):(?P<how>[-?])(?P<rest>[^}]*)\}", fill, text)
    return dict(yaml.safe_load(text)["services"])


def _program(*names: str) -> str:
    for name in names:
        if path := shutil.which(name, path=os.environ["PATH"] + ":/usr/sbin"):
            return path
    raise LocalError(f"This needs {names[0]}, which is not installed.")


class Composed:
    victims = (
        "web-1",
        "web-2",
        "worker-1",
        "worker-2",
        "search-worker-1",
        "scheduler-1",
        "proxy",
        *("redis", "postgres") * 2,
    )

    def __init__(self, scratch: Path, env: Mapping[str, str]) -> None:
        self.scratch = scratch
        self.log = scratch / "compose.log"
        self.env = {"TATAMI_RATE_LIMITS": "off", **env}
        self.ports = {name: free_port() for name in ("proxy", "redis", "web-1", "web-2")}
        self.url = f"http://{LOOPBACK}:{self.ports['proxy']}"
        self.parts: dict[str, Part] = {}
        self._folder = DataFolder(scratch / "data")
        self._postgres = Postgres(self._folder)

    def __enter__(self) -> Self:
        with ExitStack() as held:
            self._output = held.enter_context(self.log.open("a"))
            held.enter_context(self._postgres.running())
            self._describe()
            supervisor = held.enter_context(Supervisor(self._folder, self._postgres).running())
            supervisor.run(self._part("migrate", self._command("migrate")))
            supervisor.start(self._redis(), self._proxy(), *self._own_services())

            stopping = threading.Event()
            restarter = threading.Thread(target=self._keep_running, args=(supervisor, stopping))
            restarter.start()
            held.callback(restarter.join)
            held.callback(stopping.set)
            self.await_ready()
            self._held = held.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._held.close()

    def await_ready(self) -> None:
        give_up = time.monotonic() + READY_SECONDS
        for name in ("web-1", "web-2", "proxy"):
            while time.monotonic() < give_up:
                with suppress(httpx.TransportError):
                    if httpx.get(f"http://{LOOPBACK}:{self.ports[name]}/readyz", trust_env=False).is_success:
                        break
                time.sleep(0.1)
            else:
                raise RuntimeError(f"{name} is not ready:\n{self.log.read_text()[-4000:]}")

    def kill(self, name: str) -> bool:
        if name == "postgres":
            pid = (process := Postgres(self._folder).process()) and process.pid
        else:
            pid = self.parts[name].pid
        victims = family(pid) if pid else []
        kill(victims)
        return bool(victims)

    def _describe(self) -> None:
        password = self._folder.secret("postgres-password")
        self.services = services({"POSTGRES_PASSWORD": password, "TATAMI_SECRET_KEY": secrets.token_hex(32)})
        addresses = {
            "postgres:5432": f"{LOOPBACK}:{httpx.URL(self._postgres.url()).port}",
            "proxy:8080": f"{LOOPBACK}:{self.ports['proxy']}",
            "redis:6379": f"{LOOPBACK}:{self.ports['redis']}",
        }
        for name, value in self.services["web"]["environment"].items():
            self.env[name] = re.sub("|".join(addresses), lambda found: addresses[found[0]], str(value))
        del self.env["TATAMI_HEALTH_FILE"]

    def _command(self, service: str, port: int = 0) -> list[str]:
        program, *arguments = self.services[service]["command"]
        assert program == "tatami"
        return tatami(*({"0.0.0.0": LOOPBACK, "8000": port}.get(word, word) for word in arguments))

    def _part(self, name: str, command: list[str]) -> Part:
        env = {**self.env, "TATAMI_HEALTH_FILE": str(self.scratch / f"{name}.alive")}
        self.parts[name] = Part(name, command, env, self._output)
        return self.parts[name]

    def _own_services(self) -> list[Part]:
        names = {f"{service}-{n + 1}": service for service, count in SCALE.items() for n in range(count)}
        return [
            self._part(name, self._command(service, self.ports.get(name, 0)))
            for name, service in names.items()
        ]

    def _redis(self) -> Part:
        port = str(self.ports["redis"])
        options = [port if word == "6379" else word for word in self.services["redis"]["command"][1:]]
        place = ["--bind", LOOPBACK, "--dir", str(self.scratch), "--set-proc-title", "no"]
        return self._part("redis", [_program("redis-server", "valkey-server"), *options, *place])

    def _proxy(self) -> Part:
        site = (SOURCE_ROOT / "deploy/nginx/tatami.conf").read_text()
        site = site.replace("listen 8080", f"listen {LOOPBACK}:{self.ports['proxy']}")
        (self.scratch / "tatami.conf").write_text(site.replace("/var/log/nginx/", ""))
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        main = NGINX.format(
            # Its workers would otherwise run as nobody, who cannot enter the scratch folder.
            user="user root;" if os.geteuid() == 0 and os.uname().sysname == "Linux" else "",
            temp_paths=" ".join(f"{kind}_temp_path {kind}_temp;" for kind in kinds),
            servers=" ".join(
                f"server {LOOPBACK}:{self.ports[web]} max_fails=0;" for web in ("web-1", "web-2")
            ),
        )
        (self.scratch / "nginx.conf").write_text(main)
        return self._part(
            "proxy", [_program("nginx"), "-p", str(self.scratch), "-c", "nginx.conf", "-e", "stderr"]
        )

    @staticmethod
    def _keep_running(supervisor: Supervisor, stopping: threading.Event) -> None:
        while not stopping.is_set():
            supervisor.tick()
