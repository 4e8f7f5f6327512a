"""A part of the server: one command, with whatever processes it starts, in a group of its own."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import IO

DRAIN_SECONDS = 20


def tatami(*arguments: object) -> list[str]:
    """The `tatami` command under this Python. -P keeps a stray `config` or `api` folder off the path."""
    return [sys.executable, "-P", "-m", "config", *map(str, arguments)]


def server_commands(host: str, port: int, web_workers: int = 1) -> dict[str, list[str]]:
    """Everything but the database and the broker, by name."""
    return {
        "web": tatami("web", "--host", host, "--port", port, "--workers", web_workers),
        "quick": tatami("worker", "--queue", "quick"),
        "search": tatami("worker", "--queue", "search"),
        "webhooks": tatami("worker", "--queue", "webhooks"),
        "sweeper": tatami("sweeper"),
    }


class Part:
    def __init__(
        self, name: str, command: Sequence[str], env: Mapping[str, str], output: IO[str] | None = None
    ) -> None:
        self.name = name
        self.command = command
        self.env = env
        self.output = output
        self.process: subprocess.Popen[bytes] | None = None
        self.status: int | None = None

    @property
    def pid(self) -> int | None:
        return self.process.pid if self.process else None

    def start(self) -> None:
        self.process = subprocess.Popen(
            self.command,
            env=self.env,
            stdin=subprocess.DEVNULL,
            stdout=self.output,
            stderr=self.output,
            # A group of its own, which Ctrl-C does not reach, so that parts stop in our order. Not a
            # session: Linux shares the CPU evenly between sessions, whatever their niceness.
            process_group=0,
        )

    def alive(self) -> bool:
        if self.process and self.process.poll() is not None:
            self.kill()
        return self.process is not None

    def ask_to_stop(self) -> None:
        if self.process:
            self.process.terminate()

    def kill(self) -> None:
        """End it at once, with any children, which would otherwise keep its port."""
        if self.process:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.status = self.process.wait()
            self.process = None


def stop(parts: Iterable[Part], seconds: float = DRAIN_SECONDS) -> None:
    """Let the parts finish what they are doing, and kill those that take too long."""
    parts = list(parts)
    try:
        for part in parts:
            part.ask_to_stop()
        give_up = time.monotonic() + seconds
        while any(part.alive() for part in parts) and time.monotonic() < give_up:
            time.sleep(0.02)
    finally:
        for part in parts:
            part.kill()
