"""Catching up on the feed, following it live, and taking ended matches out as exports and tables."""

import asyncio
import gc
import os
import re
import subprocess
import tempfile
import time
from datetime import datetime
from pathlib import Path
from statistics import median

import msgspec

from benchmarks.server.playing import play, scripts
from benchmarks.server.rig import Rig, percentile, report, serving
from benchmarks.server.stock import copy_matches
from benchmarks.server.wire import connect, guest
from config.local.parts import tatami

MATCHES = int(os.environ.get("BENCHMARK_MATCHES", "10000"))
EVENTS, FOLLOWERS = 100 * MATCHES, 200
_GAMES = 3
_ACTION_TIME = re.compile(rb'"type":"action","at":"([^"]+)"')
# The copies have no markers. This gives them positions as if 50 were played at once, and no follower's work.
_PLACE_THE_COPIES = """
INSERT INTO event_order (last, at, streams, versions)
SELECT (SELECT max(last) FROM event_order) + max(n), now(),
    array_agg(stream ORDER BY n), array_agg(version ORDER BY n)
FROM (
    SELECT stream, version, row_number() OVER (ORDER BY batch, version, stream) AS n FROM (
        SELECT stream, version, dense_rank() OVER (ORDER BY stream) / 50 AS batch FROM event
        WHERE stream LIKE 'm:%' AND stream NOT IN (SELECT unnest(streams) FROM event_order)
    ) copies
) numbered GROUP BY (n - 1) / 500;
UPDATE follower SET position = (SELECT max(last) FROM event_order);
"""


class _Page(msgspec.Struct):
    results: list[msgspec.Raw]
    cursor: str
    next: str | None


async def run() -> None:
    public = [
        each._replace(settings=each.settings | {"visibility": "public"}) for each in scripts(games=_GAMES)
    ]
    with serving() as rig, tempfile.TemporaryDirectory() as scratch:
        token, file = await guest(rig.port), Path(scratch, "exports.jsonl")
        async with connect(rig.port, token) as wire:
            played = [await play(wire, script, []) for script in public]
            await wire.send("GET", "/exports?limit=1")
        each_time = sum(len(script.moves) + 3 for script in public)
        copy_matches(rig, played, max(EVENTS // each_time, MATCHES // _GAMES) + 1)
        rig.database.execute(_PLACE_THE_COPIES)
        await _catch_up(rig)
        await _exports(rig, token, file)
        _tables(file)
        await _live(rig, token, public[0].settings, public[0].moves)


async def _live(rig: Rig, token: str, settings: object, moves: list[bytes]) -> None:
    async def timed_moves() -> list[float]:
        async with connect(rig.port, token) as wire:
            timings, match = [], await wire.post("/matches", settings)
            for move in moves:
                began = time.perf_counter()
                await wire.send("POST", f"/matches/{match['id']}/actions", move)
                timings.append(time.perf_counter() - began)
                await asyncio.sleep(0.04)
        await asyncio.sleep(1)
        return timings

    async def follow(opened: asyncio.Event) -> None:
        async with connect(rig.port) as stream:
            async for chunk in stream.chunks("/feed/stream?after=latest"):
                opened.set()
                arrivals.append((time.time(), chunk))

    gc.disable()
    arrivals: list[tuple[float, bytes]] = []
    calm, streams = await timed_moves(), []
    for _ in range(FOLLOWERS):
        streams.append(asyncio.create_task(follow(opened := asyncio.Event())))
        await opened.wait()
    followed = await timed_moves()
    for stream in streams:
        stream.cancel()
    gc.enable()
    delays = [
        arrived - datetime.fromisoformat(at.decode()).timestamp()
        for arrived, chunk in arrivals
        for at in _ACTION_TIME.findall(chunk)
    ]
    if len(delays) != len(moves) * FOLLOWERS:
        raise RuntimeError(f"{len(delays)} deliveries of {len(moves) * FOLLOWERS}")
    figure = f"{median(delays) * 1000:.0f}, {percentile(delays, 0.99) * 1000:.0f} ms"
    report(f"{len(moves)} moves to {FOLLOWERS} followers, median and p99", figure, "p99 under 250 ms")
    before, after = median(calm) * 1000, median(followed) * 1000
    report("  a move's median, against calm", f"{after:.1f} / {before:.1f} ms", "under twice")


async def _catch_up(rig: Rig) -> None:
    async def read(cursor: str) -> _Page:
        return msgspec.json.decode(await wire.send("GET", f"/feed?limit=1000{cursor}"), type=_Page)

    async with connect(rig.port) as wire:
        cursors, entries, began, used = [""], 0, time.perf_counter(), _cpu(rig)
        while entries < EVENTS:
            page = await read(cursors[-1])
            entries += len(page.results)
            cursors.append(f"&after={page.cursor}")
        rates = (entries / (time.perf_counter() - began), entries / (_cpu(rig) - used))
        report(f"Catching up on {entries} entries", f"{rates[0]:.0f} a second", "10,000")
        report("  by the processor time of the web and Postgres", f"{rates[1]:.0f} a second")
        ends: tuple[list[float], list[float]] = ([], [])
        for number in range(2, min(42, len(cursors) // 2)):
            for timings, cursor in zip(ends, (cursors[number], cursors[-number]), strict=True):
                began = time.perf_counter()
                await read(cursor)
                timings.append(time.perf_counter() - began)
    report("  a late page against an early one", f"{median(ends[1]) / median(ends[0]):.2f} times", "the same")


async def _exports(rig: Rig, token: str, file: Path) -> None:
    began, used = time.perf_counter(), _cpu(rig)
    async with connect(rig.port, token) as wire:
        with file.open("wb") as out:
            async for chunk in wire.chunks(f"/exports?limit={MATCHES}"):
                out.write(chunk)
    report(f"Streaming {MATCHES} signed exports", f"{time.perf_counter() - began:.0f} s", "10,000 in 60 s")
    report("  processor time of the web and Postgres", f"{_cpu(rig) - used:.1f} s")


def _tables(file: Path) -> None:
    began = time.perf_counter()
    with subprocess.Popen(
        tatami("tables", str(file), "--out", str(file.parent)), stderr=subprocess.DEVNULL
    ) as process:
        _, status, used = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError("`tatami tables` failed")
    figure = f"{time.perf_counter() - began:.0f} s, {used.ru_maxrss / 1024:.0f} MB"
    report(f"Tables of {MATCHES} matches", figure, "10,000 in 120 s and 300 MB")
    report("  processor time", f"{used.ru_utime + used.ru_stime:.1f} s")


def _cpu(rig: Rig) -> float:
    return rig.cpu_seconds("web") + rig.cpu_seconds("postgres")
