"""A web process's heartbeat. It lets clocks run only while that process could store a move."""

import math
import secrets
import time
from dataclasses import dataclass
from datetime import datetime

from django.conf import settings
from django.db import transaction

from events import store
from events.connections import last_errors
from events.sql import DATABASE_DOWN, query, read_clock
from server.matches.storage import service_time
from server.matches.storage.service_time import LONGEST_HOLD, SETTLED, SILENCE, now

FULL_DISK = "full disk"
"""While there is a heartbeat of this name, no process beats."""
BEAT_SECONDS = 0.2
_WEB = "web:"
"""Starts the name of a heartbeat that says when one web process could last take a move."""
_TRIAL_SECONDS = 1
_ROOM_TO_RESUME = 1024 * 1024


@dataclass
class Health:
    """What this process's heartbeat has found. Times are by `time.monotonic`."""

    wrote: float = -math.inf
    reached_proxy: float = -math.inf
    cut_off: bool = False
    """Whether Postgres left the last beat unanswered."""

    def can_store(self) -> bool:
        return time.monotonic() - self.wrote < SILENCE.total_seconds() + BEAT_SECONDS

    def is_reachable(self) -> bool:
        lately = time.monotonic() - self.reached_proxy < SILENCE.total_seconds()
        return lately or not settings.TATAMI_HEARTBEAT_URL


health = Health()


class Pulse:
    def __init__(self) -> None:
        self._id = secrets.token_hex(8)
        self._next_trial = 0.0
        self._full_disk_reported = last_errors.full_disk

    def beat(self, answered: datetime) -> None:
        """`answered` is when the oldest move that still waits here was received, or now."""
        began = time.monotonic()
        try:
            writable = self._can_write(answered)
        except DATABASE_DOWN:
            health.cut_off = last_errors.silence > began
            raise
        health.cut_off = False
        if writable:
            health.wrote = time.monotonic()
        if writable and health.is_reachable():
            stamp(_WEB + self._id, now())
            if not _another_has_just_failed():
                service_time.beat()

    def stop(self) -> None:
        """So that the others do not take this process's silence for a failure."""
        query("DELETE FROM heartbeat WHERE name = %s", (_WEB + self._id,))

    def _can_write(self, answered: datetime) -> bool:
        read_clock()
        if (met := last_errors.full_disk) > self._full_disk_reported:
            stamp(FULL_DISK, now())
            self._full_disk_reported = met
        stamp(SETTLED + self._id, min(max(answered, now() - LONGEST_HOLD + SILENCE), now()))
        full = disk_is_full()
        if time.monotonic() < self._next_trial:
            return not full
        self._try_writing(full)
        return True

    def _try_writing(self, after_full_disk: bool) -> None:
        """Write an event and take it back. A small one may fit where no move does, so resuming takes more."""
        if after_full_disk:
            self._next_trial = time.monotonic() + _TRIAL_SECONDS
        body = secrets.token_hex(_ROOM_TO_RESUME // 2) if after_full_disk else ""
        with transaction.atomic():
            store.append(f"trial:{self._id}", [store.Stored(1, "trial", 1, now(), f'"{body}"')])
            transaction.set_rollback(True)
        self._next_trial = time.monotonic() + _TRIAL_SECONDS
        query(
            "DELETE FROM heartbeat WHERE (name = %s AND %s) OR (name ^@ ANY(%s) AND at < %s)"
            " RETURNING set_config('synchronous_commit', 'off', true)",
            (FULL_DISK, after_full_disk, [SETTLED, _WEB], now() - LONGEST_HOLD),
        )


def _another_has_just_failed() -> bool:
    """A proxy takes a few seconds to stop sending moves to such a process. All clocks stand meanwhile."""
    window = (now() - LONGEST_HOLD + SILENCE, now() - SILENCE)
    return bool(query("SELECT 1 FROM heartbeat WHERE name ^@ %s AND at BETWEEN %s AND %s", (_WEB, *window)))


def disk_is_full() -> bool:
    return bool(query("SELECT 1 FROM heartbeat WHERE name = %s", (FULL_DISK,)))


def stamp(name: str, at: datetime) -> None:
    query(
        "INSERT INTO heartbeat (name, at) VALUES (%s, %s)"
        " ON CONFLICT (name) DO UPDATE SET at = excluded.at"
        " RETURNING set_config('synchronous_commit', 'off', true)",
        (name, at),
    )
