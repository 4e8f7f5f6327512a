"""Noticing a queue whose workers are gone or deaf, even while it has no work."""

import math
import time

from events import wake_ups
from events.sql import query, read_clock
from server.matches.storage import heartbeat, service_time

PING_SECONDS = 2.0
LONGEST_SILENCE_SECONDS = 15

_next_report: dict[str, float] = {}


def ping() -> None:
    for queue in wake_ups.QUEUES:
        wake_ups.wake(queue)


def report(queue: str) -> None:
    """A worker calls this on each wake-up."""
    if time.monotonic() >= _next_report.get(queue, 0):
        read_clock()
        heartbeat.stamp(f"queue:{queue}", service_time.now())
        _next_report[queue] = time.monotonic() + 1


def silences() -> dict[str, float]:
    """The seconds since each queue's last report; infinity if it has never made one."""
    reports, now = dict(query("SELECT name, at FROM heartbeat")), service_time.now()
    return {
        queue: (now - at).total_seconds() if (at := reports.get(f"queue:{queue}")) else math.inf
        for queue in wake_ups.QUEUES
    }
