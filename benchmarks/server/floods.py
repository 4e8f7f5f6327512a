"""A bystander's moves while one caller floods a route, against their moves in calm."""

import asyncio
import multiprocessing
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from statistics import median
from typing import NamedTuple

import msgspec
import uvloop

from benchmarks.server.playing import play, scripts
from benchmarks.server.rig import percentile, report, serving
from benchmarks.server.wire import Wire, connect, guest
from tests.rigs.long_export import with_many_visits

SECONDS = 4
PAUSE_SECONDS = 0.01


class Flood(NamedTuple):
    name: str
    method: str
    path: str
    body: bytes = b""
    connections: int = 100
    anonymous: bool = False


async def run() -> None:
    spawn = multiprocessing.get_context("spawn")
    with serving(limits=True) as rig, ProcessPoolExecutor(1, spawn) as elsewhere:
        token = await guest(rig.port)
        async with connect(rig.port, await guest(rig.port)) as bystander:
            async with connect(rig.port, token) as wire:
                floods = await _floods(wire)
            elsewhere.submit(_flood, rig.port, token, 0, floods[0], 0).result()
            calm = await _moves(bystander, 2 * SECONDS)
            report("A move in calm, median and p99", _figures(calm))
            for address, flood in enumerate(floods, 1):
                flooding = elsewhere.submit(_flood, rig.port, token, address, flood, SECONDS)
                timings = await _moves(bystander, SECONDS)
                ratio = percentile(timings, 0.99) / percentile(calm, 0.99)
                report(f"{flood.name}: {flooding.result()}", f"{_figures(timings)}: {ratio:.1f} times", "10")


async def _floods(wire: Wire) -> list[Flood]:
    ended = await play(wire, scripts()[0], [])
    running = [(await wire.post("/matches", scripts()[0].settings))["id"] for _ in range(100)]
    long = await wire.post("/imports", await _long_export(wire))
    events = f"/matches/{ended}/events?limit=200&include=state,legal_actions,labels&seat=all"
    return [
        Flood("Pages of events", "GET", events, connections=400, anonymous=True),
        Flood("Lists", "GET", "/matches?limit=100"),
        Flood("Streams from the start", "GET", f"/matches/{ended}/stream?after=0", anonymous=True),
        Flood("Hints", "GET", f"/matches/{running[0]}/hint"),
        Flood("Moves", "POST", f"/matches/{running[1]}/actions", scripts()[0].moves[0]),
        Flood("Logins", "POST", "/login", b'{"username": "nobody", "password": "a wrong password"}'),
        Flood("Bulk exports", "GET", "/exports", connections=25),
        Flood(
            "Exports of 26,000 events", "GET", f"/matches/{long['id']}/export", connections=25, anonymous=True
        ),
        Flood("Editions of 1.5 MiB", "POST", "/games/ninjato/editions", b"x = [%s]" % (b"1," * 780_000), 3),
    ]


async def _long_export(wire: Wire) -> object:
    """Of a match in which a seat was taken and given up 13,000 times, as the released version allowed."""
    match = await wire.post("/matches", {"game": "ninjato", "seats": ["me", "open", "open"]})
    await wire.post(f"/matches/{match['id']}/leave", {})
    export = await wire.get(f"/matches/{match['id']}/export")
    _, last = export["events"]
    seat = {
        "at": last["at"],
        "seat": 1,
        "by": None,
        "action": None,
        "facts": [],
        "seats": [1],
        "account": "b",
    }
    return with_many_visits(export, [seat | {"type": "joined"}, seat | {"type": "left"}])


async def _moves(wire: Wire, seconds: float) -> list[float]:
    timings: list[float] = []
    until = time.perf_counter() + seconds
    for script in scripts():
        path = f"/matches/{(await wire.post('/matches', script.settings))['id']}/actions"
        for move in script.moves:
            if (began := time.perf_counter()) >= until:
                return timings
            await wire.send("POST", path, move)
            timings.append(time.perf_counter() - began)
            await asyncio.sleep(PAUSE_SECONDS)
    return timings


def _flood(port: int, token: str, address: int, flood: Flood, seconds: float) -> str:
    """Asks again as soon as it is answered, or a second after it is refused. Says what the answers were."""
    statuses: Counter[int] = Counter()

    async def ask() -> None:
        async with connect(port, "" if flood.anonymous else token, address, "gzip") as wire:
            while True:
                statuses[status := await wire.status(flood.method, flood.path, flood.body)] += 1
                if status in (429, 503):
                    await asyncio.sleep(1)

    async def ask_at_once() -> None:
        done, _ = await asyncio.wait(
            [asyncio.create_task(ask()) for _ in range(flood.connections)], timeout=seconds
        )
        for task in done:
            task.result()

    uvloop.run(ask_at_once())
    return tally(statuses)


def tally(statuses: Counter[int]) -> str:
    return msgspec.json.encode(statuses).decode().replace('"', "")


def _figures(timings: list[float]) -> str:
    return f"{median(timings) * 1000:.1f}, {percentile(timings, 0.99) * 1000:.1f} ms"
