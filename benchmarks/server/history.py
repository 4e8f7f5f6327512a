"""Whether stored history slows anything down, and how fast it can be read back."""

import asyncio
import os
import re
import subprocess
import time
from collections.abc import Sequence
from statistics import median

from benchmarks.server.playing import load, play, players, scripts
from benchmarks.server.rig import MEGABYTE, Rig, report, serving
from benchmarks.server.stock import copy_matches
from benchmarks.server.wire import Wire, connect
from config.local.parts import tatami

EXPORTS = 10_000


class Stocked:
    """A server with so many events, nearly all in one account's finished matches."""

    def __init__(self, rig: Rig, tokens: list[str], wire: Wire) -> None:
        self.rig, self.tokens, self.wire = rig, tokens, wire
        self.played: list[str] = []
        self.timings: dict[str, list[float]] = {"Move": [], "Read": [], "My-turn list": []}

    async def stock(self, events: int) -> None:
        self.played = [await play(self.wire, script, []) for script in scripts()]
        for _ in range(20):
            await self.wire.post("/matches", scripts()[0].settings)
        each_time = sum(len(script.moves) + 4 for script in scripts())
        copy_matches(self.rig, self.played, events // each_time)

    async def measure(self) -> None:
        self.timings["Move"] += await load(self.rig.port, 1, self.tokens)
        sample = "SELECT array_agg(id) FROM (SELECT id FROM listing ORDER BY random() LIMIT 50) s"
        self.timings["Read"] += await _timed(
            self.wire, [f"/matches/{each}" for each in self.rig.value(sample)]
        )
        self.timings["My-turn list"] += await _timed(self.wire, ["/matches?my_turn=true&limit=20"] * 10)


async def run() -> None:
    with serving() as small_rig, serving() as large_rig:
        few, many = await players(small_rig.port), await players(large_rig.port)
        async with connect(small_rig.port, few[0]) as one, connect(large_rig.port, many[0]) as other:
            small, large = Stocked(small_rig, few, one), Stocked(large_rig, many, other)
            await asyncio.gather(small.stock(100_000), large.stock(1_000_000))
            # By turns, so that whatever else the machine does falls on both.
            for server in (small, large, large, small) * 10:
                await server.measure()
            for name in small.timings:
                before, after = (median(server.timings[name]) * 1000 for server in (small, large))
                figure = f"{after:.1f} / {before:.1f} ms = {after / before:.2f}"
                report(f"{name}, 1,000,000 events against 100,000", figure, "within 1.2")
            await _late_and_early(large.wire)
        _rebuild(large_rig)
        ended = large_rig.value("SELECT count(ending) FROM listing")
        copy_matches(large_rig, large.played, (EXPORTS - ended) // len(large.played) + 1)
        await _exports(large_rig, many[0])


async def _timed(wire: Wire, paths: Sequence[str]) -> list[float]:
    timings = []
    for path in paths:
        began = time.perf_counter()
        await wire.send("GET", path)
        timings.append(time.perf_counter() - began)
    return timings


async def _late_and_early(wire: Wire) -> None:
    early, late = [], []
    for script in scripts():
        timings: list[float] = []
        await play(wire, script, timings)
        early += timings[:20]
        late += timings[-20:]
    first, last = median(early) * 1000, median(late) * 1000
    report(
        "A match's last 20 moves against its first 20",
        f"{last:.2f} / {first:.2f} ms = {last / first:.2f}",
        "within 1.2",
    )


def _rebuild(rig: Rig) -> None:
    rig.database.execute("TRUNCATE snapshot, listing, participant")
    with subprocess.Popen(
        tatami("rebuild"), env=rig.served.env, stdout=subprocess.PIPE, text=True
    ) as process:
        assert process.stdout is not None
        output = process.stdout.read()
        peak = os.wait4(process.pid, 0)[2].ru_maxrss / 1024
    [rate] = re.findall(r"\((\d+) a second\)", output)
    report("Rebuilding all projections from 1,000,000 events", f"{rate} events a second", "10,000")
    report("  its peak memory", f"{peak:.0f} MB")


async def _exports(rig: Rig, token: str) -> None:
    memory, lines, began = [], 0, time.perf_counter()
    async with connect(rig.port, token) as wire:
        async for chunk in wire.chunks(f"/exports?limit={EXPORTS}"):
            before, lines = lines, lines + chunk.count(b"\n")
            if before // 1000 != lines // 1000:
                memory.append(rig.memory("web") / MEGABYTE)
    report(f"Streaming {lines} exports", f"{time.perf_counter() - began:.0f} s")
    report(
        "  the web process after the first 1,000, and at its most",
        f"{memory[0]:.0f}, {max(memory):.0f} MB",
        "constant",
    )
