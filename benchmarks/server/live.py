"""How soon a move reaches open streams, and how soon the AI replies."""

import asyncio
import re
import time
from datetime import datetime
from statistics import median
from typing import Any

from benchmarks.server.playing import scripts
from benchmarks.server.rig import Rig, percentile, report, serving
from benchmarks.server.wire import Wire, connect, guest
from config.cli.web import allow_many_sockets

STREAMS = 2000
_EVENT_TIME = re.compile(rb'"type":"action","at":"([^"]+)"')


async def run() -> None:
    allow_many_sockets()
    with serving() as rig:
        token = await guest(rig.port)
        async with connect(rig.port, token) as wire:
            await _deliveries(rig, wire, token, matches=STREAMS // 2, moves=1000, pause=0.02)
            await _deliveries(rig, wire, token, matches=1, moves=20, pause=0.5)
            await _replies(wire)


async def _deliveries(rig: Rig, wire: Wire, token: str, matches: int, moves: int, pause: float) -> None:
    script = scripts()[0]
    ids = [(await wire.post("/matches", script.settings))["id"] for _ in range(matches)]
    delays: list[float] = []

    async def follow(number: int, opened: asyncio.Event) -> None:
        # Half are players and half spectators.
        async with connect(rig.port, token if number // matches % 2 else "") as stream:
            async for chunk in stream.chunks(f"/matches/{ids[number % matches]}/stream"):
                opened.set()
                # An event's time is taken before its commit, so this overstates the delay.
                times = (datetime.fromisoformat(at.decode()).timestamp() for at in _EVENT_TIME.findall(chunk))
                delays.extend(time.time() - at for at in times)

    before, streams = rig.memory("web"), []
    for number in range(STREAMS):
        opened = asyncio.Event()
        streams.append(asyncio.create_task(follow(number, opened)))
        await opened.wait()
    for move in range(moves):
        await wire.send("POST", f"/matches/{ids[move % matches]}/actions", script.moves[move // matches])
        await asyncio.sleep(pause)
    await asyncio.sleep(1)
    each = (rig.memory("web") - before) / STREAMS / 1024
    for stream in streams:
        stream.cancel()
    if len(delays) != moves * STREAMS // matches:
        raise RuntimeError(f"{len(delays)} deliveries of {moves * STREAMS // matches}")
    figure = f"{median(delays) * 1000:.0f}, {percentile(delays, 0.99) * 1000:.0f} ms"
    what = f"Commit to delivery, median and p99, {STREAMS} streams on {matches}"
    report(f"{what} {'matches' if matches > 1 else 'match'}", figure, "p99 under 100 ms")
    if matches > 1:
        report("  memory for each stream", f"{each:.0f} KB", "under 40 KB")


async def _replies(wire: Wire) -> None:
    first, whole = [], []
    for _ in range(6):
        match: Any = await wire.post("/matches", {"game": "ninjato", "seats": ["me", "ai:easy"]})
        path = f"/matches/{match['id']}/wait"
        while (match := await wire.get(path))["status"] == "running":
            began = time.perf_counter()
            match = await wire.act(match)
            if match["to_act"] == 1:
                await wire.get(f"{path}?after={match['version']}")
                first.append(time.perf_counter() - began)
                await wire.get(path)
                whole.append(time.perf_counter() - began)
    report(
        "Sending a move to seeing the easy AI's reply, median",
        f"{median(first) * 1000:.0f} ms",
        "under 100 ms",
    )
    report("  to the end of its whole turn", f"{median(whole) * 1000:.0f} ms")
