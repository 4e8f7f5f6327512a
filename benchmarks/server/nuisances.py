"""What the neighbours do. Each runs in a process apart from the bystander's, and says how it fared."""

import asyncio
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import AsyncExitStack, suppress
from typing import Any

from benchmarks.server.floods import tally
from benchmarks.server.wire import Wire, connect, guest

LOOPING_GAME = """
import dataclasses
from tatami_auction import AUCTION, AuctionRules

def loop(*_):
    while True:
        pass

class Looping(AuctionRules):
    breakdown = loop

    def decide(self, step, action):
        return loop() if action.coins == 7 else super().decide(step, action)

    def view(self, state, viewer):
        return loop() if state.bids == (6,) else super().view(state, viewer)

GAME = dataclasses.replace(AUCTION, rules=Looping, players={"easy": loop})
"""


async def read(port: int, path: str, readers: int, pause: float, seconds: float) -> str:
    statuses: Counter[int] = Counter()
    until = time.perf_counter() + seconds

    async def reader() -> None:
        async with connect(port) as wire:
            while time.perf_counter() < until:
                statuses[await wire.status("GET", path)] += 1
                await asyncio.sleep(pause)

    await asyncio.gather(*(reader() for _ in range(readers)))
    return tally(statuses)


async def loop_in(port: int, where: str, seconds: float) -> str:
    """Meets the loop in one new match after another."""
    seats = ["ai:easy", "me"] if where == "an AI's move" else ["me", "me"]
    until, matches = time.perf_counter() + seconds, 0
    async with connect(port, await guest(port)) as wire, connect(port, await guest(port)) as rival:
        while time.perf_counter() < until:
            matches += 1
            if where == "breakdown":
                match = await _table(wire, rival, "auction")
                while match["status"] == "running":
                    match = await (wire, rival)[match["to_act"]].act(match, {"type": "bid", "coins": 0})
                await asyncio.sleep(1)
                continue
            match = await wire.post("/matches", {"game": "auction", "seats": seats})
            if where == "an AI's move":
                await wire.status("GET", f"/matches/{match['id']}/wait?after={match['version']}")
            else:
                with suppress(RuntimeError):
                    await wire.act(match, {"type": "bid", "coins": 7 if where == "decide" else 6})
    return f"{matches} matches"


async def ai_matches(port: int, seconds: float) -> str:
    """Twenty of four hard AIs, beside which somebody else asks for a review."""
    async with connect(port, await guest(port)) as wire:
        # The first loads the engine.
        await _review_seconds(port)
        alone = await _review_seconds(port)
        settings = {"game": "ninjato", "seats": ["ai:hard"] * 4}
        until, matches = (
            time.perf_counter() + seconds,
            [await wire.post("/matches", settings) for _ in range(20)],
        )
        beside = await _review_seconds(port)
        await asyncio.sleep(until - time.perf_counter())
        for match in matches:
            await wire.post(f"/matches/{match['id']}/leave", {})
    return f"a review takes {beside:.1f} s, and {alone:.1f} s alone"


async def hanging_webhooks(port: int, seconds: float) -> str:
    """Eighty of four users, beside a healthy one and the start of a tournament."""
    heard, hanging = asyncio.Event(), list[asyncio.StreamWriter]()

    async def receive(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        if b"/healthy" in await reader.readline():
            writer.write(b"HTTP/1.1 204 No Content\r\n\r\n")
            heard.set()
        hanging.append(writer)

    receiver = await asyncio.start_server(receive, "127.0.0.1", 0)
    url, until = f"http://127.0.0.1:{receiver.sockets[0].getsockname()[1]}", time.perf_counter() + seconds
    async with AsyncExitStack() as stack:
        ada, *snails = [await stack.enter_async_context(connect(port, await guest(port))) for _ in range(5)]
        await ada.send("PATCH", "/me", b'{"username": "ada", "password": "correct horse"}')
        cup = {"name": "Cup", "game": "ninjato", "format": "knockout", "entrants": "any", "ai": ["easy"]}
        path = f"/tournaments/{(await ada.post('/tournaments', cup))['id']}"
        await ada.post(f"{path}/join", {})
        await ada.post("/webhooks", {"url": f"{url}/healthy"})
        for snail in snails:
            for number in range(20):
                await snail.post("/webhooks", {"url": f"{url}/{number}"})
        for wire in snails:
            await wire.post("/matches", {"game": "ninjato", "seats": ["me", "me"]})
        while len(hanging) < 80:
            await asyncio.sleep(0.02)
        began = time.perf_counter()
        await ada.post("/matches", {"game": "ninjato", "seats": ["me", "me"]})
        await heard.wait()
        delivered = time.perf_counter()
        await ada.post(f"{path}/start", {})
        while not (await ada.get(path))["matches_running"]:
            await asyncio.sleep(0.02)
        started = time.perf_counter()
        await asyncio.sleep(until - started)
    receiver.close()
    return f"a healthy delivery takes {delivered - began:.2f} s and a start {started - delivered:.2f} s"


async def tables(port: int, count: int) -> list[tuple[str, str]]:
    """Two players for each, as a token and a match's id."""
    seats = []
    for _ in range(count):
        tokens = await guest(port), await guest(port)
        async with connect(port, tokens[0]) as host, connect(port, tokens[1]) as rival:
            match = await _table(host, rival, "ninjato")
        seats += [(token, match["id"]) for token in tokens]
    return seats


async def open_streams(port: int, seats: Sequence[tuple[str, str]], count: int) -> str:
    """All at once. Each is served when it has shown its match."""

    async def opened(wire: Wire, number: int) -> bool:
        path = "/me/stream" if number % 4 == 0 else f"/matches/{seats[number % len(seats)][1]}/stream"
        with suppress(RuntimeError):
            async for chunk in wire.chunks(path):
                if b"event: match" in chunk:
                    return True
        return False

    async with AsyncExitStack() as stack:
        wires = [
            await stack.enter_async_context(connect(port, seats[n % len(seats)][0])) for n in range(count)
        ]
        began = time.perf_counter()
        served = await asyncio.gather(*(opened(wire, number) for number, wire in enumerate(wires)))
        return f"{sum(served)} served in {time.perf_counter() - began:.1f} s (target: all, within 15 s)"


async def talk(port: int, seats: Sequence[tuple[str, str]], each: int) -> str:
    """All at once. The rate limit lets 30 of each player's through."""
    async with AsyncExitStack() as stack:
        asks = [
            (
                await stack.enter_async_context(connect(port, token, 2**15 + number)),
                f"/matches/{match}/messages",
            )
            for number, (token, match) in enumerate(seats)
            for _ in range(each)
        ]
        began = time.perf_counter()
        statuses = await asyncio.gather(
            *(wire.status("POST", path, b'{"text": "Hi"}') for wire, path in asks)
        )
        return f"{tally(Counter(statuses))} in {time.perf_counter() - began:.1f} s (target: no 503)"


async def _table(host: Wire, rival: Wire, game: str) -> Any:
    match = await host.post("/matches", {"game": game, "seats": ["me", "open"], "clock": None})
    return await rival.post(f"/matches/{match['id']}/join", {})


async def _review_seconds(port: int) -> float:
    """Of a match that was resigned after ten moves."""
    async with connect(port, await guest(port)) as wire:
        match = await wire.post("/matches", {"game": "ninjato", "seats": ["me", "me"], "seed": "same"})
        for _ in range(10):
            match = await wire.act(match)
        await wire.post(f"/matches/{match['id']}/resign", {})
        began, path = time.perf_counter(), f"/matches/{match['id']}/review"
        await wire.post(path, {})
        while (await wire.get(path))["status"] in ("queued", "running"):
            await asyncio.sleep(0.05)
        return time.perf_counter() - began
