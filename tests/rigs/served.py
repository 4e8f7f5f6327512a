"""`tatami serve`, run as a user would run it."""

import json
import os
import subprocess
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import psutil

from config.local import orphans
from config.local.folder import DataFolder
from config.local.parts import tatami
from config.local.ports import free_port
from config.local.postgres import Postgres

READY_SECONDS = 300


def kill(processes: Sequence[psutil.Process]) -> None:
    """SIGKILL, which psutil sends only if the id still belongs to the same process."""
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()


def family(pid: int) -> list[psutil.Process]:
    try:
        parent = psutil.Process(pid)
        return [parent, *parent.children(recursive=True)]
    except psutil.NoSuchProcess:
        return []


class Served:
    victims = ("web", "quick", "search", "sweeper", "postgres", "web", "postgres", "supervisor", "everything")

    def __init__(
        self, scratch: Path, env: Mapping[str, str], command: Sequence[str] | None = None, **options: Any
    ) -> None:
        self.folder = DataFolder(scratch / "data")
        self.env = {"TATAMI_RATE_LIMITS": "off", **env, "TATAMI_DATA": str(self.folder.path)}
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = scratch / "serve.log"
        self._command = [
            *(command or tatami("serve")),
            "--port",
            str(self.port),
            "--data",
            str(self.folder.path),
        ]
        self._options = options
        self.process: subprocess.Popen[bytes]

    def __enter__(self) -> Self:
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.process.terminate()
        self.process.wait()
        # A supervisor that was killed, and not started again, has left these.
        orphans.end(self.folder)
        if (postgres := Postgres(self.folder)).process():
            with postgres.running():
                pass

    def start(self) -> None:
        """Return once it says that it is ready."""
        with self.log.open("ab") as log:
            start = log.tell()
            self.process = subprocess.Popen(
                self._command, env=self.env, stdout=log, stderr=log, **self._options
            )
        give_up = time.monotonic() + READY_SECONDS
        while b"is ready at" not in (output := self.log.read_bytes()[start:]):
            if self.process.poll() is not None or time.monotonic() > give_up:
                raise RuntimeError(f"The server did not start:\n{output.decode()}")
            time.sleep(0.05)

    def pids(self) -> dict[str, int]:
        pids = json.loads(self.folder.read(orphans.RECORD) or "")["parts"]
        postgres = Postgres(self.folder).process()
        pids["postgres"] = postgres and postgres.pid
        return {name: pid for name, pid in pids.items() if pid}

    def processes(self) -> list[psutil.Process]:
        """The supervisor and all under it. A Postgres that it adopted is not its child."""
        pids = [self.process.pid, *self.pids().values()]
        return list(dict.fromkeys(process for pid in pids for process in family(pid)))

    def kill(self, name: str) -> bool:
        """Whether there was such a process to kill. Only a dead supervisor is restarted from here."""
        if name in {"supervisor", "everything"}:
            kill(self.processes() if name == "everything" else [psutil.Process(self.process.pid)])
            self.process.wait()
            self.start()
            return True
        pid = self.pids().get(name)
        victims = family(pid) if pid else []
        kill(victims)
        return bool(victims)


def clean_environment() -> dict[str, str]:
    """This process's environment, less anything that could point a server at other data."""
    prefixes = ("TATAMI_", "CELERY_", "DJANGO_", "PG", "DATABASE_URL", "PROMETHEUS_")
    programs = {"TATAMI_POSTGRES_BIN", "TATAMI_CACHE", "TATAMI_CHROMIUM"}
    return {
        name: value for name, value in os.environ.items() if name in programs or not name.startswith(prefixes)
    }
