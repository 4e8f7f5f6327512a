"""Computer players against each other, with no server, and what their games add up to."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, sqrt
from statistics import fmean, stdev
from time import process_time
from typing import Any, Literal, TypeAlias

from games.ai.turn import choose, situation
from games.engine.chance import SeededChance
from games.engine.game import ALL_LEVELS, LEVELS, Game, Level
from games.engine.rules import AnyRules
from games.engine.steps import begin, play

Player: TypeAlias = Level | Literal["random"]
PLAYERS: tuple[Player, ...] = ("random", *LEVELS)
"""Those who can play every game."""
ALL_PLAYERS: tuple[Player, ...] = ("random", *ALL_LEVELS)

_Z_95 = 1.96


@dataclass(frozen=True)
class Showing:
    """How one player did in one game. `seconds` has the CPU time of each unforced decision."""

    win: float
    score: int
    seconds: Sequence[float]


@dataclass(frozen=True)
class Standing:
    """How one player did in all games. Intervals are at 95%."""

    player: Player
    win_rate: float
    win_rate_interval: tuple[float, float]
    mean_score: float
    mean_score_margin: float
    mean_decision_seconds: float
    p99_decision_seconds: float
    max_decision_seconds: float


def play_game(
    game: Game, rules: AnyRules, options: Any, players: Sequence[Player], seed: str, rotation: int = 0
) -> list[Showing]:
    """One game as a server would play it with this seed. Seat 0 goes to `players[rotation]`."""
    count = len(players)
    step = begin(rules, count, options, SeededChance(seed, 0))
    facts = list(step.facts)
    seconds: list[list[float]] = [[] for _ in players]
    move = 0
    while (seat := rules.active(step.state)) is not None:
        move += 1
        index = (seat + rotation) % count
        player = players[index]
        known = situation(rules, step.state, lambda: facts, seed, move)
        started = process_time()
        action = known.rng.choice(known.legal) if player == "random" else choose(game, player, known)
        if len(known.legal) > 1:
            seconds[index].append(process_time() - started)
        step = play(rules, step.state, action, SeededChance(seed, move))
        facts.extend(step.facts)

    result = rules.result(step.state)
    assert result is not None
    # Rivals who tie share the win; a team wins as one.
    share = 1 / len(result.winners) if game.competitive and result.winners else 1.0
    seats = [(index - rotation) % count for index in range(count)]
    return [
        Showing(share if seat in result.winners else 0.0, result.scores[seat], times)
        for seat, times in zip(seats, seconds, strict=True)
    ]


def standing(player: Player, showings: Sequence[Showing]) -> Standing:
    rate = fmean(showing.win for showing in showings)
    scores = [showing.score for showing in showings]
    seconds = sorted(time for showing in showings for time in showing.seconds) or [0.0]
    return Standing(
        player=player,
        win_rate=rate,
        win_rate_interval=wilson_interval(rate, len(showings)),
        mean_score=fmean(scores),
        mean_score_margin=_Z_95 * stdev(scores) / sqrt(len(scores)) if len(scores) > 1 else 0.0,
        mean_decision_seconds=fmean(seconds),
        p99_decision_seconds=seconds[ceil(0.99 * len(seconds)) - 1],
        max_decision_seconds=seconds[-1],
    )


def wilson_interval(rate: float, games: int) -> tuple[float, float]:
    """Unlike the normal approximation, this stays honest for rates near 0 and 1."""
    weight = _Z_95**2 / games
    centre = (rate + weight / 2) / (1 + weight)
    margin = _Z_95 * sqrt((rate * (1 - rate) + weight / 4) / games) / (1 + weight)
    return max(0.0, centre - margin), min(1.0, centre + margin)
