"""Rate limits, counted in Postgres so that they hold across processes.

A window opens with its first request and is never prolonged, so being refused costs no more time.
"""

import math
from collections.abc import Sequence
from datetime import timedelta
from functools import cache
from typing import NamedTuple

from django.utils import timezone

from events.sql import query
from games.refusal import Refusal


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
            retry_after=reading.seconds_left,
        )
        self.reading = reading


def count(charges: Sequence[tuple[Policy, str]]) -> list[Reading]:
    """Count one request under each policy, for its subject, in one atomic statement."""
    now = timezone.now()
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
        (timezone.now(),),
    )
