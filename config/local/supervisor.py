"""Keeps the parts of the server running, and Postgres if it is the embedded one."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

from config.local import orphans, parts
from config.local.errors import LocalError
from config.local.folder import DataFolder
from config.local.parts import Part
from config.local.postgres import Postgres

log = logging.getLogger(__name__)

TICK_SECONDS = 0.1
LONGEST_PAUSE_SECONDS = 10


class Supervisor:
    def __init__(self, folder: DataFolder, postgres: Postgres | None) -> None:
        self._folder = folder
        self._postgres = postgres
        self._mark = orphans.new_mark()
        self._parts: dict[str, Part] = {}
        self._pauses: dict[str, float] = {}
        self._started: dict[str, float] = {}
        self._unrecorded = False

    @contextmanager
    def running(self) -> Iterator[Self]:
        try:
            yield self
        finally:
            parts.stop(self._parts.values())
            orphans.forget(self._folder)

    def run(self, step: Part) -> None:
        """Run one step of starting up to its end."""
        self.start(step)
        while step.alive():
            time.sleep(TICK_SECONDS / 5)
        del self._parts[step.name]
        if step.status:
            raise LocalError(f"`{step.name}` failed, for the reason above.")

    def start(self, *new: Part) -> None:
        for part in new:
            part.env = {**part.env, orphans.MARK: self._mark}
            self._parts[part.name] = part
            self._start(part)

    def failed(self) -> list[str]:
        """The parts that have ended with an error of their own, as opposed to being killed."""
        return [name for name, part in self._parts.items() if not part.alive() and (part.status or 0) > 0]

    def tick(self) -> None:
        """Wait a moment, and start whatever has ended."""
        time.sleep(TICK_SECONDS)
        if self._postgres and not self._postgres.process():
            log.warning("Postgres has ended; starting it again")
            try:
                self._postgres.start()
            except (LocalError, OSError) as error:
                log.error("%s", error)
                time.sleep(LONGEST_PAUSE_SECONDS)
        for part in self._parts.values():
            if not part.alive() and self._is_due(part):
                log.warning("%s has ended with status %s; starting it again", part.name, part.status)
                try:
                    self._start(part)
                except OSError as error:
                    log.error("Could not start %s: %s", part.name, error)
        if self._unrecorded:
            self._record()

    def _is_due(self, part: Part) -> bool:
        """A part that was killed comes back at once, and one that keeps failing ever more slowly."""
        lived = time.monotonic() - self._started[part.name]
        pause = self._pauses.get(part.name, 0)
        if (part.status or 0) < 0 or lived > 2 * LONGEST_PAUSE_SECONDS:
            self._pauses[part.name] = 0
            return lived > 1
        if lived < pause:
            return False
        self._pauses[part.name] = min(2 * pause + 1, LONGEST_PAUSE_SECONDS)
        return True

    def _start(self, part: Part) -> None:
        self._started[part.name] = time.monotonic()
        part.start()
        self._record()

    def _record(self) -> None:
        """The record matters only if this process is killed, so a full disk must not stop the server."""
        try:
            orphans.record(self._folder, self._mark, {name: part.pid for name, part in self._parts.items()})
        except OSError as error:
            if not self._unrecorded:
                log.error("Cannot write to %s: %s", self._folder.path, error.strerror)
            self._unrecorded = True
        else:
            self._unrecorded = False
