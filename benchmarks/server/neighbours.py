"""A bystander's move, match read and stream opening beside each kind of neighbour, against those in calm."""

import asyncio
import multiprocessing
import shutil
import tempfile
import time
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle
from pathlib import Path
from typing import Any, TypeAlias

import uvloop

from benchmarks.server import nuisances, records
from benchmarks.server.growth import compare
from benchmarks.server.playing import scripts
from benchmarks.server.rig import SCALE, percentile, report, serving
from benchmarks.server.wire import connect, guest
from config.sockets import allow_many_sockets
from tests.support.packages import EXAMPLE, lay_out

SECONDS = max(3, 10 * SCALE)
ENTRANTS, MATCHES, STREAMS, TABLES = (round(size * SCALE) for size in (256, 300_000, 4_000, 100))
PAUSE_SECONDS = 0.03

_Neighbour: TypeAlias = Callable[..., Coroutine[Any, Any, str]]


async def run() -> None:
    allow_many_sockets()
    with tempfile.TemporaryDirectory() as package:
        shutil.copy(EXAMPLE / "tatami_auction.py", package)
        env = lay_out(Path(package), "looping", nuisances.LOOPING_GAME, "auction = looping:GAME")
        with (
            serving(limits=True, settings=env | {"TATAMI_WEBHOOKS_ALLOW_PRIVATE": "1"}) as rig,
            ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as elsewhere,
        ):
            port = rig.port
            elsewhere.submit(records.connect, rig.database_url).result()
            cups = [elsewhere.submit(records.round_robin, *each).result() for each in _sizes("cup", ENTRANTS)]
            players = [elsewhere.submit(records.career, *each).result() for each in _sizes("pro", MATCHES)]
            rig.database.execute("VACUUM ANALYZE")
            page = round(ENTRANTS / 10)
            async with connect(port) as wire:
                small, large = ((wire, f"/tournaments/{cup}/standings?limit={page}") for cup in cups)
                await compare(f"A page of {page} of the standings of {ENTRANTS}", small, large)
                small, large = ((wire, f"/players/{player}/stats") for player in players)
                await compare(f"Statistics of {MATCHES} matches", small, large)

            cup, seats = f"/tournaments/{cups[1]}", await nuisances.tables(port, TABLES)
            neighbours: dict[str, tuple[_Neighbour, *tuple[Any, ...]]] = {
                "Five who read standings": (nuisances.read, f"{cup}/standings", 5, 0.1, SECONDS),
                "Five who read a round": (nuisances.read, f"{cup}/rounds?round=1", 5, 3, SECONDS),
                "Six who read statistics": (nuisances.read, f"/players/{players[1]}/stats", 6, 0.1, SECONDS),
                **{
                    f"A loop in {where}": (nuisances.loop_in, where, SECONDS)
                    for where in ("decide", "view", "an AI's move", "breakdown")
                },
                "20 matches of four hard AIs": (nuisances.ai_matches, SECONDS),
                "80 hanging webhooks": (nuisances.hanging_webhooks, SECONDS),
                f"{STREAMS} streams at once": (nuisances.open_streams, seats, STREAMS),
                f"{33 * len(seats)} messages at once": (nuisances.talk, seats, 33),
            }
            token, _ = await guest(port), scripts()
            until = time.perf_counter() + 2 * SECONDS
            calm = await _bystander(port, token, lambda: time.perf_counter() > until)
            report("In calm, the p99 of a move, a read and an opening", _listed(calm, 1000) + " ms")
            for name, (neighbour, *arguments) in neighbours.items():
                before = rig.cpu_seconds("web")
                running = elsewhere.submit(_run, neighbour, port, *arguments)
                beside = await _bystander(port, token, running.done)
                ratios = [now / usual for now, usual in zip(beside, calm, strict=True)]
                report(name, f"{_listed(ratios)} times", "under 10")
                print(
                    f"  {running.result()}; the web worked for {rig.cpu_seconds('web') - before:.1f} s",
                    flush=True,
                )


def _sizes(name: str, size: int) -> list[tuple[str, int]]:
    return [(f"small-{name}", round(size / 10)), (f"large-{name}", size)]


def _run(neighbour: _Neighbour, *arguments: Any) -> str:
    return uvloop.run(neighbour(*arguments))


async def _bystander(port: int, token: str, enough: Callable[[], bool]) -> list[float]:
    """The p99 of each. They go on side by side, and any refusal ends the benchmark."""
    async with connect(port, token) as mover, connect(port, token) as reader:
        moves = list[bytes]()
        path, games = "", cycle(scripts())

        async def deal() -> None:
            nonlocal path, moves
            script = next(games)
            path = f"/matches/{(await mover.post('/matches', script.settings))['id']}"
            # The match does not end, so each stream has something to show.
            moves = script.moves[-2::-1]

        async def open_stream() -> None:
            async with connect(port, token) as stream:
                await anext(stream.chunks(f"{path}/stream"))

        async def p99(step: Callable[[], Awaitable[object]], deals: bool = False) -> float:
            timings: list[float] = []
            while not (timings and enough()):
                began = time.perf_counter()
                await step()
                timings.append(time.perf_counter() - began)
                await (deal() if deals and not moves else asyncio.sleep(PAUSE_SECONDS))
            return percentile(timings, 0.99)

        await deal()
        return list(
            await asyncio.gather(
                p99(lambda: mover.send("POST", f"{path}/actions", moves.pop()), deals=True),
                p99(lambda: reader.send("GET", path)),
                p99(open_stream),
            )
        )


def _listed(figures: list[float], factor: float = 1) -> str:
    return ", ".join(f"{figure * factor:.1f}" for figure in figures)
