"""The memory of everything that `tatami serve` runs, at rest and over ten minutes at full load."""

import asyncio

from benchmarks.server.playing import load, players
from benchmarks.server.rig import MEGABYTE, report, serving
from benchmarks.server.wire import connect

MINUTES = 10


async def run() -> None:
    with serving() as rig:
        await asyncio.sleep(5)
        report("Memory of all processes at rest", f"{rig.memory() / MEGABYTE:.0f} MB", "under 600 MB")
        tokens, moves, sizes = await players(rig.port), 0, []
        # The first minute opens every connection and fills every cache.
        for _ in range(MINUTES + 1):
            async with connect(rig.port, tokens[0]) as wire:
                for game in ("ninjato", "strawberry-ninja"):
                    await wire.post("/matches", {"game": game, "seats": ["ai:easy", "ai:hard"]})
                await wire.post("/matches", {"game": "ninjato", "seats": ["ai:easy", "me"]})
            moves += len(await load(rig.port, 60, tokens))
            sizes.append((rig.memory() / MEGABYTE, rig.memory("postgres") / MEGABYTE))
        (first, first_postgres), *_, (last, last_postgres) = sizes
        growth = f"{first:.0f} to {last:.0f} MB, {last / first - 1:+.1%}"
        report(f"  after a minute's load and {MINUTES} more ({moves} moves)", growth, "under 10%")
        report("  of which Postgres", f"{first_postgres:.0f} to {last_postgres:.0f} MB")
