"""A user's bot, in a process of its own, so that nothing it does can stop the arena."""

import json
import os
import selectors
import shlex
import signal
import subprocess
import sys
from contextlib import suppress
from time import monotonic
from typing import IO, Literal, TypeAlias

from games.arena.host import RAISED, READY
from games.engine.errors import Invalid

Cause: TypeAlias = Literal["raised", "timed_out", "exited", "illegal"]

COMMAND = "cmd:"
LOADING_SECONDS = 60
_LONGEST_LINE = 1_000_000
# Its input ends when the arena does, even by SIGKILL. It then kills the process group that it was given.
_WATCHER = ("/bin/sh", "-c", 'read _; kill -s KILL -- "-$0"')


class BotFault(Exception):
    def __init__(self, cause: Cause, detail: str) -> None:
        super().__init__(detail)
        self.cause: Cause = cause
        self.detail = detail


def command_of(name: str) -> list[str]:
    """What runs `cmd:COMMAND`, `FILE.py:FUNCTION` or `MODULE:FUNCTION`."""
    if not name.startswith(COMMAND):
        # -P keeps the working directory off the path.
        return [sys.executable, "-P", "-m", "games.arena.host", name]
    try:
        words = shlex.split(name.removeprefix(COMMAND))
    except ValueError as error:
        raise Invalid(f"The command of `{name}` cannot be read: {error}.") from None
    if not words:
        raise Invalid("`cmd:` must be followed by a command.")
    return words


class Bot:
    """It is started when it is first asked, and again after `stop`. It plays one game after another."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._process: subprocess.Popen[bytes] | None = None
        self._watcher: subprocess.Popen[bytes] | None = None
        self._unread = b""

    def start(self) -> None:
        """Raises `Invalid` for a bot that cannot be started, since no game would be of any use."""
        if self._process:
            return
        try:
            pipe = subprocess.PIPE
            self._process = subprocess.Popen(
                command_of(self.name), stdin=pipe, stdout=pipe, bufsize=0, start_new_session=True
            )
            self._watcher = subprocess.Popen(
                [*_WATCHER, str(self._process.pid)],
                stdin=pipe,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
            os.set_blocking(self._pipes()[0].fileno(), False)
            if not self.name.startswith(COMMAND):
                greeting = self.ask(b"", LOADING_SECONDS)
                assert greeting == READY.encode()
        except OSError as error:
            raise Invalid(f"`{self.name}` cannot be started: {error.strerror}.") from None
        except BotFault as fault:
            self.stop()
            advice = 'If it calls `run` or `main`, put that under `if __name__ == "__main__":`.'
            plays = fault.cause == "timed_out" or "tatami_client/runner" in fault.detail
            raise Invalid(
                f"`{self.name}` cannot be loaded.\n{fault.detail}\n{advice * plays}".strip()
            ) from None

    def ask(self, line: bytes, seconds: float) -> bytes:
        """Send a line, and return the one that comes back. Raises `BotFault`."""
        deadline, (to_bot, from_bot) = monotonic() + seconds, self._pipes()
        with selectors.DefaultSelector() as selector:
            selector.register(from_bot, selectors.EVENT_READ)
            if line:
                selector.register(to_bot, selectors.EVENT_WRITE)
            while line or b"\n" not in self._unread:
                ready = [key.fileobj for key, _ in selector.select(deadline - monotonic())]
                if not ready:
                    raise BotFault("timed_out", f"It gave no answer in {seconds:g} s.")
                if from_bot in ready:
                    self._read(from_bot)
                if to_bot in ready and not (line := self._write(to_bot, line)):
                    selector.unregister(to_bot)
        answer, _, self._unread = self._unread.partition(b"\n")
        if answer.startswith(RAISED.encode()) and not self.name.startswith(COMMAND):
            raise BotFault("raised", json.loads(answer.removeprefix(RAISED.encode())))
        return answer

    def stop(self) -> None:
        """End it, with any process that it started."""
        if process := self._process:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            # Before the bot is reaped, while no other process can have its id.
            if self._watcher:
                self._watcher.communicate()
            for pipe in self._pipes():
                pipe.close()
            process.wait()
        self._process, self._watcher, self._unread = None, None, b""

    def _pipes(self) -> tuple[IO[bytes], IO[bytes]]:
        assert self._process
        assert self._process.stdin
        assert self._process.stdout
        return self._process.stdin, self._process.stdout

    def _read(self, pipe: IO[bytes]) -> None:
        data = pipe.read(65536)
        if not data:
            raise BotFault("exited", "It exited, or closed its output, without an answer.")
        self._unread += data
        if len(self._unread) > _LONGEST_LINE:
            raise BotFault("illegal", f"It wrote more than {_LONGEST_LINE:,} bytes for one answer.")

    def _write(self, pipe: IO[bytes], data: bytes) -> bytes:
        """What is still to be written. Of a bot that has exited, reading will tell."""
        try:
            return data[pipe.write(data) or 0 :]
        except BrokenPipeError:
            return b""
