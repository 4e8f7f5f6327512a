"""Judging one decision, from what the seat knew and nothing else."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec

from games.engine.game import Situation
from games.engine.review import AnyReviewEngine, Thresholds
from games.engine.rules import AnyRules
from games.engine.sampling import rng_of
from games.review.shapes import Grade, RankedAction

DIGITS = 4
_BEST_SHOWN = 3


class Verdict(NamedTuple):
    label: str
    loss: float
    grade: Grade
    best: list[RankedAction]
    why: str | None


def known_to(rules: AnyRules, state: Any, seat: int, seen: Sequence[Any]) -> Situation[Any, Any, Any]:
    """`seen` holds the facts so far, redacted for the seat, which is to act."""
    view = rules.view(state, seat)
    # The match's seed is a secret like any other, so even the random numbers follow from the view.
    return Situation(rules, seat, view, rules.legal_actions(state), lambda: seen, rng_of(view))


def judge(engine: AnyReviewEngine, known: Situation[Any, Any, Any], action: Any) -> Verdict:
    def label(of: Any) -> str:
        return known.rules.label_action(known.view, of).text

    if len(known.legal) == 1:
        return Verdict(label(action), 0.0, "forced", [], None)
    ranking = engine.ranking(known, action)
    played = next(pair for pair in ranking if pair[0] == action)
    loss = max(0.0, ranking[0][1] - played[1])
    grade = _grade(loss, engine.thresholds([value for _, value in ranking]))
    if grade == "best":
        # Of actions that the engine cannot tell apart, the player's own comes first.
        loss, ranking = 0.0, [(action, ranking[0][1]), *(pair for pair in ranking if pair is not played)]
    best = [
        RankedAction(msgspec.json.decode(msgspec.json.encode(each)), label(each), round(value, DIGITS))
        for each, value in ranking[:_BEST_SHOWN]
    ]
    why = engine.why(known, played, ranking[0]) if grade in ("mistake", "blunder") else None
    return Verdict(label(action), round(loss, DIGITS), grade, best, why)


def _grade(loss: float, thresholds: Thresholds) -> Grade:
    grades: tuple[Grade, ...] = ("best", "good", "inaccuracy", "mistake", "blunder")
    return grades[sum(loss >= least for least in thresholds)]
