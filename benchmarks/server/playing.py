"""Real games of Ninjato, worked out beforehand so that choosing moves costs the load nothing."""

import asyncio
import time
from functools import cache
from typing import Any, NamedTuple

import msgspec

from benchmarks.server.wire import Wire, connect, guest
from games.ai.turn import choose, situation
from games.catalog import GAMES
from games.engine.chance import SeededChance
from games.engine.editions import STANDARD, bundled
from games.engine.steps import advance, begin

CONNECTIONS = 32
_GAMES = 12


class Script(NamedTuple):
    settings: dict[str, Any]
    moves: list[bytes]
    """Request bodies, in order."""


@cache
def scripts(seats: int = 2, games: int = _GAMES) -> list[Script]:
    """Games as the medium AI plays them."""
    return [_script(f"{number:064x}", seats) for number in range(games)]


def _script(seed: str, seats: int) -> Script:
    game = GAMES["ninjato"]
    rules = game.rules(bundled(game)[STANDARD].cards, game.rules_version)
    step = begin(rules, seats, game.options_type(), SeededChance(seed, 0))
    facts = list(step.facts)
    moves: list[bytes] = []
    while rules.active(step.state) is not None:
        move = len(moves) + 1
        action = choose(game, "medium", situation(rules, step.state, facts.copy, seed, move))
        moves.append(msgspec.json.encode({"version": move + 1, "action": action}))
        step = advance(rules, step.state, action, SeededChance(seed, move))
        facts += step.facts
    return Script({"game": "ninjato", "seats": ["me"] * seats, "seed": seed, "clock": {}}, moves)


async def play(wire: Wire, script: Script, timings: list[float], until: float = float("inf")) -> str:
    """Play a script as a timed pass-and-play match. Adds each move's seconds to `timings`."""
    match_id: str = (await wire.post("/matches", script.settings))["id"]
    for move in script.moves:
        if (began := time.perf_counter()) >= until:
            break
        await wire.send("POST", f"/matches/{match_id}/actions", move)
        timings.append(time.perf_counter() - began)
    return match_id


async def load(port: int, seconds: float, tokens: list[str]) -> list[float]:
    """Each token plays match after match on a connection of its own. Returns every move's seconds."""
    timings: list[float] = []
    until = time.perf_counter() + seconds

    async def player(number: int, token: str) -> None:
        async with connect(port, token) as wire:
            while time.perf_counter() < until:
                number += 1
                await play(wire, scripts()[number % _GAMES], timings, until)

    await asyncio.gather(*(player(number, token) for number, token in enumerate(tokens)))
    return timings


async def players(port: int, count: int = CONNECTIONS) -> list[str]:
    scripts()
    return [await guest(port) for _ in range(count)]
