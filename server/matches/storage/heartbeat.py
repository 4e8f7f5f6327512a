"""A web process's heartbeat. It lets clocks run only while that process could store a move."""

import secrets
import time
from datetime import datetime

from django.db import transaction

from events import store
from events.connections import last_errors
from events.sql import query
from server.matches.storage import service_time
from server.matches.storage.service_time import ANSWERED, LONGEST_HOLD, SILENCE, now

FULL_DISK = "full disk"
"""While there is a heartbeat of this name, no process beats."""
BEAT_SECONDS = 0.2
_TRIAL_SECONDS = 1
_ROOM_TO_RESUME = 1024 * 1024


class Pulse:
    def __init__(self) -> None:
        self._id = secrets.token_hex(8)
        self._next_trial = 0.0
        self._full_disk_reported = last_errors.full_disk

    def beat(self, answered: datetime) -> None:
        """`answered` is when the oldest move that still waits here was received, or now."""
        if (met := last_errors.full_disk) > self._full_disk_reported:
            stamp(FULL_DISK, now())
            self._full_disk_reported = met
        stamp(ANSWERED + self._id, max(answered, now() - LONGEST_HOLD + SILENCE))
        full = disk_is_full()
        if time.monotonic() >= self._next_trial:
            self._try_writing(full)
        elif full:
            return
        service_time.beat()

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
            "DELETE FROM heartbeat WHERE (name = %s AND %s) OR (starts_with(name, %s) AND seen_at < %s)",
            (FULL_DISK, after_full_disk, ANSWERED, now() - LONGEST_HOLD),
        )


def disk_is_full() -> bool:
    return bool(query("SELECT 1 FROM heartbeat WHERE name = %s", (FULL_DISK,)))


def stamp(name: str, at: datetime) -> None:
    query(
        "INSERT INTO heartbeat (name, seen_at) VALUES (%s, %s)"
        " ON CONFLICT (name) DO UPDATE SET seen_at = excluded.seen_at"
        " RETURNING set_config('synchronous_commit', 'off', true)",
        (name, at),
    )
