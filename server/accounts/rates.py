"""Rate limits, counted in Postgres so that they hold across processes.

`count` is exact, and costs a statement. The generous limits that every request has use `LOCAL` instead.

A window opens with its first request and is never prolonged, so being refused costs no more time.
"""

import math
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cache
from typing import NamedTuple

from events import clock
from events.sql import query
from games.refusal import Refusal

SHARE_SECONDS = 0.25


class Policy(NamedTuple):
    name: str
    requests: int
    seconds: int

    def key(self, subject: str) -> str:
        return f"{self.name} {subject}"


class Reading(NamedTuple):
    """Where one subject stands under a policy, this request included."""

    policy: Policy
    used: int
    seconds_left: int

    @property
    def over(self) -> bool:
        return self.used > self.policy.requests


class TooFast(Refusal):
    def __init__(self, reading: Reading) -> None:
        name, requests, seconds = reading.policy
        super().__init__(
            "rate_limited",
            f"The limit `{name}` allows {requests} in {seconds} s. Try again in {reading.seconds_left} s.",
            params={"limit": name, "requests": requests, "seconds": seconds, "wait": reading.seconds_left},
            retry_after=reading.seconds_left,
        )
        self.reading = reading


def count(charges: Sequence[tuple[Policy, str]]) -> list[Reading]:
    """Count one request under each policy, for its subject, in one atomic statement."""
    now = clock.now()
    # Rows are locked in the order of their keys, so that no two requests wait for each other.
    ends = sorted((policy.key(who), now + timedelta(seconds=policy.seconds)) for policy, who in charges)
    rows = query(_counting(len(ends)), [*(value for pair in ends for value in pair), now, now])
    windows = {key: (used, math.ceil((end - now).total_seconds())) for key, used, end in rows}
    readings = []
    for policy, who in charges:
        used, seconds_left = windows[policy.key(who)]
        readings.append(Reading(policy, used, min(seconds_left, policy.seconds)))
    return readings


@cache
def _counting(rows: int) -> str:
    return (
        f"INSERT INTO rate_window AS w (key, used, ends_at) VALUES {', '.join(['(%s, 1, %s)'] * rows)}"
        " ON CONFLICT (key) DO UPDATE SET"
        " used = CASE WHEN w.ends_at > %s THEN w.used + 1 ELSE 1 END,"
        " ends_at = CASE WHEN w.ends_at > %s THEN w.ends_at ELSE excluded.ends_at END"
        " RETURNING key, used, ends_at"
    )


@dataclass(slots=True)
class _Window:
    ends: float
    used: int = 0
    unshared: int = 0


class LocalCounts:
    """Counts in this process. Others learn of them, and it of theirs, each time that `share` is called."""

    def __init__(self) -> None:
        self._windows: dict[str, _Window] = {}
        self._lock = threading.Lock()

    def count(self, charges: Sequence[tuple[Policy, str]]) -> list[Reading]:
        now, readings = clock.timestamp(), []
        with self._lock:
            for policy, who in charges:
                window = self._windows.get(key := policy.key(who))
                if window is None or window.ends <= now:
                    window = self._windows[key] = _Window(now + policy.seconds)
                window.used += 1
                window.unshared += 1
                readings.append(
                    Reading(policy, window.used, min(math.ceil(window.ends - now), policy.seconds))
                )
        return readings

    def share(self) -> None:
        now = clock.timestamp()
        with self._lock:
            self._windows = {key: window for key, window in self._windows.items() if window.ends > now}
            news = sorted((key, w.unshared, w.ends) for key, w in self._windows.items() if w.unshared)
            windows = {key: self._windows[key] for key, _, _ in news}
        if not news:
            return
        totals = query(
            "INSERT INTO rate_window AS w (key, used, ends_at)"
            " SELECT key, used, to_timestamp(ends) FROM unnest(%s::text[], %s::int[], %s::float8[])"
            " new (key, used, ends) ON CONFLICT (key) DO UPDATE SET"
            " used = excluded.used + CASE WHEN w.ends_at > to_timestamp(%s) THEN w.used ELSE 0 END,"
            " ends_at = CASE WHEN w.ends_at > to_timestamp(%s) THEN w.ends_at ELSE excluded.ends_at END"
            " RETURNING key, used, ends_at",
            [*map(list, zip(*news, strict=True)), now, now],
        )
        shared = {key: count for key, count, _ in news}
        with self._lock:
            for key, used, ends_at in totals:
                window = windows[key]
                window.unshared -= shared[key]
                window.used, window.ends = used + window.unshared, ends_at.timestamp()


LOCAL = LocalCounts()


def enforce(readings: Sequence[Reading]) -> None:
    if over := [reading for reading in readings if reading.over]:
        raise TooFast(max(over, key=lambda reading: reading.seconds_left))


def refund(charges: Sequence[tuple[Policy, str]]) -> None:
    """Take back a `count`."""
    query(
        "UPDATE rate_window SET used = used - 1 WHERE used > 0"
        " AND key IN (SELECT key FROM rate_window WHERE key = ANY(%s) ORDER BY key FOR UPDATE)",
        ([policy.key(who) for policy, who in charges],),
    )


def forget_ended() -> None:
    query(
        "DELETE FROM rate_window"
        " WHERE key IN (SELECT key FROM rate_window WHERE ends_at <= %s FOR UPDATE SKIP LOCKED)",
        (clock.now(),),
    )
