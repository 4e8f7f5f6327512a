"""Reading any old version of a four-seat match."""

import random
import time
from statistics import median

from benchmarks.server.playing import play, scripts
from benchmarks.server.rig import percentile, report, serving
from benchmarks.server.wire import connect, guest

MATCHES = 3


async def run() -> None:
    with serving(limits=True) as rig:
        async with connect(rig.port, await guest(rig.port)) as wire:
            played = {await play(wire, script, []): len(script.moves) + 3 for script in scripts(4, MATCHES)}
            reads = [(match, at) for match, last in played.items() for at in range(1, last)]
            random.Random(0).shuffle(reads)
            timings = []
            for match, at in reads:
                began = time.perf_counter()
                await wire.send("GET", f"/matches/{match}?seat=all&at={at}")
                timings.append(time.perf_counter() - began)
    figure = f"{median(timings) * 1000:.1f}, {percentile(timings, 0.99) * 1000:.1f} ms"
    report(f"Each of {len(reads)} old versions, read once: median and p99", figure, "p99 under 10 ms")
