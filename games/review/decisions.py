"""Judging one decision, from what the seat knew and nothing else."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec

from games.engine.game import Situation
from games.engine.review import AnyReviewEngine, Thresholds
from games.engine.rules import AnyRules
from games.engine.sampling import rng_of
from games.review.shapes import DIGITS, Grade, GradedAction, RankedAction

_BEST_SHOWN = 3


class Verdict(NamedTuple):
    label: str
    loss: float
    grade: Grade
    best: list[RankedAction]
    why: str | None
    values: list[float]
    """Of every legal action, in the order of their JSON. Empty if forced."""


def known_to(rules: AnyRules, state: Any, seat: int, seen: Sequence[Any]) -> Situation[Any, Any, Any]:
    """`seen` holds the facts so far, redacted for the seat, which is to act."""
    view = rules.view(state, seat)
    # The match's seed is a secret like any other, so even the random numbers follow from the view.
    return Situation(rules, seat, view, rules.legal_actions(state), lambda: seen, rng_of(view))


def judge(engine: AnyReviewEngine, known: Situation[Any, Any, Any], action: Any) -> Verdict:
    def label(of: Any) -> str:
        return known.rules.label_action(known.view, of).text

    if len(known.legal) == 1:
        return Verdict(label(action), 0.0, "forced", [], None, [])
    ranking = [(each, round(value, DIGITS)) for each, value in engine.ranking(known, action)]
    values = [value for _, value in sorted(ranking, key=lambda pair: msgspec.json.encode(pair[0]))]
    played = next(pair for pair in ranking if pair[0] == action)
    loss, grade = _graded(ranking[0][1] - played[1], engine.thresholds(values))
    if grade == "best":
        # Of actions that the engine cannot tell apart, the player's own comes first.
        ranking = [(action, ranking[0][1]), *(pair for pair in ranking if pair is not played)]
    best = [RankedAction(_plain(each), label(each), value) for each, value in ranking[:_BEST_SHOWN]]
    why = engine.why(known, played, ranking[0]) if grade in ("mistake", "blunder") else None
    return Verdict(label(action), loss, grade, best, why, values)


def graded_choices(
    engine: AnyReviewEngine, rules: AnyRules, state: Any, played: Any, values: Sequence[float]
) -> list[GradedAction]:
    """Every legal action, best first, from a verdict's `values`. Of equals, the one played comes first."""
    view = rules.view(state, rules.active(state))
    legal = sorted(rules.legal_actions(state), key=msgspec.json.encode)
    if not values:
        return [GradedAction(_plain(played), rules.label_action(view, played).text, 0.0, 0.0, "forced", True)]
    best, thresholds = max(values), engine.thresholds(values)
    choices = []
    for action, value in zip(legal, values, strict=True):
        label = rules.label_action(view, action).text
        loss, grade = _graded(best - value, thresholds)
        choices.append(GradedAction(_plain(action), label, value, loss, grade, played=action == played))
    return sorted(choices, key=lambda choice: (choice.loss, not choice.played, -choice.value))


def _graded(shortfall: float, thresholds: Thresholds) -> tuple[float, Grade]:
    grades: tuple[Grade, ...] = ("best", "good", "inaccuracy", "mistake", "blunder")
    loss = round(shortfall, DIGITS)
    grade = grades[sum(loss >= least for least in thresholds)]
    return 0.0 if grade == "best" else loss, grade


def _plain(action: Any) -> Any:
    return msgspec.json.decode(msgspec.json.encode(action))
