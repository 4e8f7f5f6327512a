"""How punctually deadlines are enforced."""

import asyncio
import time
from datetime import datetime
from statistics import median
from typing import Any

from benchmarks.server.rig import Rig, percentile, report, serving
from benchmarks.server.stock import copy_matches
from benchmarks.server.wire import Wire, connect, guest

SECONDS = 30
WAITING = 100_000
DUE_AT_ONCE = 1000


async def run() -> None:
    with serving() as rig:
        await _lateness(rig)
    with serving() as rig:
        async with connect(rig.port, await guest(rig.port)) as wire:
            await _burst(rig, wire)


def _time(text: str) -> float:
    return datetime.fromisoformat(text).timestamp()


async def _under_way(wire: Wire, move_seconds: int) -> Any:
    """A match whose account has decided once, so that its timeouts are played rather than aborting it."""
    settings = {"game": "ninjato", "seats": ["me", "me"], "clock": {"move_seconds": move_seconds}}
    return await wire.act(await wire.post("/matches", settings))


async def _lateness(rig: Rig) -> None:
    token, end = await guest(rig.port), time.time() + SECONDS
    late: list[float] = []
    backlog: list[int] = []

    async def keep_the_ai_busy() -> None:
        async with connect(rig.port, token) as wire:
            while True:
                match = await wire.post("/matches", {"game": "ninjato", "seats": ["me", "ai", "ai", "ai"]})
                while (match := await wire.get(f"/matches/{match['id']}/wait"))["status"] == "running":
                    if match["legal_actions"]:
                        await wire.act(match)

    async def walk_away(number: int) -> None:
        await asyncio.sleep(number / 20)
        async with connect(rig.port, token) as wire:
            while time.time() < end:
                match = await _under_way(wire, 2)
                while match["deadline"] and time.time() < end:
                    path, deadline = f"/matches/{match['id']}", _time(match["deadline"])
                    later = await wire.get(f"{path}/wait?after={match['version']}")
                    late.append(time.time() - deadline)
                    [event] = (await wire.get(f"{path}/events?after={match['version']}&limit=1"))["results"]
                    if _time(event["at"]) < deadline:
                        raise RuntimeError(f"A timeout came early: {event}")
                    backlog.append(rig.value("SELECT count(*) FROM snapshot WHERE work = 'quick'"))
                    match = later

    async with connect(rig.port, token) as wire:
        for _ in range(10):
            await wire.post("/matches", {"game": "ninjato", "seats": ["ai:hard", "ai:hard"]})
    busy = [asyncio.create_task(keep_the_ai_busy()) for _ in range(60)]
    await asyncio.gather(*map(walk_away, range(30)))
    for task in busy:
        task.cancel()
    figure = f"{median(late) * 1000:.0f}, {percentile(late, 0.99) * 1000:.0f} ms"
    report(
        f"Deadline to seeing its timeout, median and p99 of {len(late)}, none early", figure, "p99 under 1 s"
    )
    report("  AI turns waiting for the same worker meanwhile, median", f"{median(backlog):.0f}")


async def _burst(rig: Rig, wire: Wire) -> None:
    copy_matches(rig, [(await _under_way(wire, 86_400))["id"]], WAITING)
    match = await _under_way(wire, 20)
    copy_matches(rig, [match["id"]], DUE_AT_ONCE - 1, settle=False)
    due = rig.value("SELECT due FROM snapshot WHERE id = %s", match["id"])
    deadline = _time((await wire.get(f"/matches/{match['id']}"))["deadline"])
    await asyncio.sleep(deadline - time.time())
    while rig.value("SELECT count(*) FROM snapshot WHERE work = 'deadline' AND due = %s", due):
        await asyncio.sleep(0.1)
    what = f"{DUE_AT_ONCE} deadlines at one instant, among {WAITING} matches"
    report(what, f"{time.time() - deadline:.1f} s", "within 15 s")
