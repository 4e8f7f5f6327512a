"""How soon a move reaches open streams, and how soon the AI replies."""

import asyncio
import gc
import re
import time
from collections.abc import Callable
from contextlib import AsyncExitStack
from datetime import datetime
from functools import partial
from statistics import median
from typing import Any

from benchmarks.server.playing import scripts
from benchmarks.server.rig import Rig, percentile, report, serving
from benchmarks.server.wire import Wire, connect, guest
from config.sockets import allow_many_sockets

STREAMS = 2000
_ACCOUNTS = 10
_EVENT_TIME = re.compile(rb'"type":"action","at":"([^"]+)"')


async def run() -> None:
    # This process's own pauses would count as the server's.
    gc.disable()
    allow_many_sockets()
    with serving(limits=True) as rig:
        await _deliveries(rig, matches=STREAMS // 2, moves=500, pause=0.02)
        await _deliveries(rig, matches=1, moves=20, pause=0.4)
        async with connect(rig.port, await guest(rig.port)) as wire:
            await _replies(wire)
    gc.enable()


async def _deliveries(rig: Rig, matches: int, moves: int, pause: float) -> None:
    script, tokens = scripts()[0], [await guest(rig.port) for _ in range(_ACCOUNTS)]
    async with AsyncExitStack() as stack:
        wires = [await stack.enter_async_context(connect(rig.port, token)) for token in tokens]
        ids = [(await wires[n % _ACCOUNTS].post("/matches", script.settings))["id"] for n in range(matches)]

        async def move(number: int) -> None:
            match = number % matches
            body = script.moves[number // matches]
            await wires[match % _ACCOUNTS].send("POST", f"/matches/{ids[match]}/actions", body)
            await asyncio.sleep(pause)

        await _follow(rig, tokens, ids, [partial(move, number) for number in range(moves)])


async def _follow(rig: Rig, tokens: list[str], ids: list[str], moves: list[Callable[[], Any]]) -> None:
    matches = len(ids)
    arrivals: list[tuple[float, bytes]] = []

    async def follow(number: int, opened: asyncio.Event) -> None:
        # Half have a token: the player's, if each match has two streams.
        token = tokens[number // 2 % _ACCOUNTS] if number % 2 else ""
        async with connect(rig.port, token) as stream:
            async for chunk in stream.chunks(f"/matches/{ids[number // 2 % matches]}/stream"):
                opened.set()
                arrivals.append((time.time(), chunk))

    before, streams = rig.memory("web"), []
    for number in range(STREAMS):
        opened = asyncio.Event()
        streams.append(asyncio.create_task(follow(number, opened)))
        await opened.wait()
    for move in moves:
        await move()
    await asyncio.sleep(1)
    each = (rig.memory("web") - before) / STREAMS / 1024
    for stream in streams:
        stream.cancel()
    # An event's time is when its move was received, so this overstates the delay.
    delays = [
        arrived - datetime.fromisoformat(at.decode()).timestamp()
        for arrived, chunk in arrivals
        for at in _EVENT_TIME.findall(chunk)
    ]
    if len(delays) != len(moves) * STREAMS // matches:
        raise RuntimeError(f"{len(delays)} deliveries of {len(moves) * STREAMS // matches}")
    figure = f"{median(delays) * 1000:.0f}, {percentile(delays, 0.99) * 1000:.0f} ms"
    what = f"Commit to delivery, median and p99, {STREAMS} streams on {matches}"
    report(f"{what} {'matches' if matches > 1 else 'match'}", figure, "p99 under 100 ms")
    if matches > 1:
        report("  memory for each stream", f"{each:.0f} KB", "under 40 KB")


async def _replies(wire: Wire) -> None:
    first, whole = [], []
    for _ in range(3):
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
