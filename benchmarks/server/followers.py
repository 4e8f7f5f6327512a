"""From a commit until every follower has handled its events, under a light load and a full one."""

import asyncio
import threading
import time
from bisect import bisect_left
from statistics import median

import psycopg

from benchmarks.server.playing import CONNECTIONS, load, players
from benchmarks.server.rig import Rig, percentile, report, serving

SECONDS = 15
_POLL_SECONDS = 0.005


async def run() -> None:
    with serving(2, limits=True) as rig:
        tokens = await players(rig.port)
        for count in (2, CONNECTIONS):
            await load(rig.port, 1, tokens[:count])
            first, stop = rig.value("SELECT max(last) FROM event_order"), threading.Event()
            watching = asyncio.create_task(asyncio.to_thread(_watch, rig, stop))
            made = await load(rig.port, SECONDS, tokens[:count])
            await asyncio.sleep(1)
            stop.set()
            lags = _lags(rig, first, await watching)
            figure = f"{median(lags) * 1000:.0f}, {percentile(lags, 0.99) * 1000:.0f} ms"
            report(f"Median and p99 at {len(made) / SECONDS:.0f} moves a second", figure, "p99 under 150 ms")


def _watch(rig: Rig, stop: threading.Event) -> list[tuple[int, float]]:
    """The position of the slowest follower, and when it was seen there."""
    seen = []
    with psycopg.connect(rig.database_url, autocommit=True) as database:
        while not stop.wait(_POLL_SECONDS):
            [(position,)] = database.execute("SELECT min(position) FROM follower").fetchall()
            seen.append((position, time.time()))
    return seen


def _lags(rig: Rig, first: int, seen: list[tuple[int, float]]) -> list[float]:
    """An event counts from the earliest append among those that were given positions with it."""
    segments = rig.database.execute(
        "SELECT last, cardinality(versions), at FROM event_order WHERE last > %s", [first]
    ).fetchall()
    return [
        seen[bisect_left(seen, (position, 0.0))][1] - at.timestamp()
        for last, size, at in segments
        for position in range(last - size + 1, last + 1)
    ]
