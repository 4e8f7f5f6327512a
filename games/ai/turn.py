"""The only door between a true state and a computer player."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache
from random import Random
from typing import Any

from games.engine.chance import keyed_number
from games.engine.game import Game, Level, Situation
from games.engine.rules import AnyRules

CPU_SECONDS: dict[Level, float] = {"easy": 1, "medium": 1, "hard": 10, "expert": 10}
"""The processor time that a worker allows for one decision."""
TIMEOUT_LEVEL: Level = "easy"


def situation(
    rules: AnyRules, state: Any, facts: Callable[[], Iterable[Any]], seed: str, move: int
) -> Situation[Any, Any, Any]:
    """What the active seat knows before the match's `move`-th action, given the true facts so far."""
    seat = rules.active(state)
    assert seat is not None
    return Situation(
        rules=rules,
        seat=seat,
        view=rules.view(state, seat),
        legal=rules.legal_actions(state),
        seen=cache(lambda: [rules.redact(fact, seat) for fact in facts()]),
        # No draw has a message of this form, so the player learns nothing of the draws.
        rng=Random(keyed_number(seed, f"ai/{move}")),
    )


def in_drawn_order(known: Situation[Any, Any, Any]) -> Situation[Any, Any, Any]:
    """With the legal actions shuffled, so that whoever takes the first of equals draws a fair lot."""
    return replace(known, legal=known.rng.sample(known.legal, len(known.legal)))


def choose(game: Game, level: Level, known: Situation[Any, Any, Any]) -> Any:
    return known.legal[0] if len(known.legal) == 1 else game.players[level](in_drawn_order(known))


def choose_on_timeout(game: Game, known: Situation[Any, Any, Any]) -> Any:
    safe = known.rules.safe_action(known.view, known.legal)
    return choose(game, TIMEOUT_LEVEL, known) if safe is None else safe
