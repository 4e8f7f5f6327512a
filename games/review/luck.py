"""Luck: what a draw brought, less what it was expected to bring.

The expectation is a mean over fair redraws, valued as the real draw is. So luck has mean 0 however
poor the engine, which decides only how much of the result it explains.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import msgspec

from games.engine.review import AnyReviewEngine
from games.engine.sampling import SpreadChance, rng_of
from games.engine.steps import advance
from games.review.engines import engine_for
from games.review.played import PlayedAction, PlayedGame


def summed_luck(played: PlayedGame) -> list[float]:
    """What luck added to each seat's final score. No decision is judged, so it costs less than a review."""
    engine = engine_for(played.game, played.rules, played.seats)
    totals = [0.0] * played.seats
    for before, action, after in played.steps():
        luck = luck_of(engine, engine.final_scores, played, before, action, after)
        totals = [total + part for total, part in zip(totals, luck, strict=True)]
    return totals


def luck_of(
    engine: AnyReviewEngine,
    worth: Callable[[Any], Sequence[float]],
    played: PlayedGame,
    before: Any,
    action: PlayedAction,
    after: Any,
) -> list[float]:
    """By seat, as `worth` values a state."""
    luck = [0.0] * played.seats
    real = msgspec.msgpack.encode(action.facts)
    chance = SpreadChance(rng_of(before), engine.redraws)
    times: Counter[bytes] = Counter()
    states = {}
    for _ in range(engine.redraws):
        step = advance(played.rules, engine.redeal(before, chance), action.action, chance)
        if not chance.drew:
            return luck
        if (facts := msgspec.msgpack.encode(step.facts)) != real:
            times[facts] += 1
            states[facts] = step.state
        chance.next_try()
    brought = worth(after) if times else ()
    for facts, count in times.items():
        for seat, instead in enumerate(worth(states[facts])):
            luck[seat] += (brought[seat] - instead) * count / engine.redraws
    return luck
