"""The engine that reviews a game: its own, or one made of its `appraise` and random playouts."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

from games.ai.search import Search
from games.engine.chance import RandomChance
from games.engine.game import Game, Situation
from games.engine.review import AnyReviewEngine, ReviewEngine, Thresholds
from games.engine.rules import AnyRules, Result
from games.engine.sampling import rng_of
from games.engine.steps import advance

_PLAYOUTS = 40
_STEPS = 1000
"""No playout starts after this many steps for one position, and none is longer."""


def engine_for(game: Game, rules: AnyRules, seats: int) -> AnyReviewEngine:
    return game.review_engine(rules, seats) if game.review_engine else PlainEngine(game, rules, seats)


def shares_of_win(game: Game, winners: Sequence[int], seats: int) -> list[float]:
    """Rivals who tie share the win; a team wins as one."""
    if not game.competitive:
        return [float(seat in winners) for seat in range(seats)]
    winners = winners or range(seats)
    return [(seat in winners) / len(winners) for seat in range(seats)]


class PlainEngine(ReviewEngine[Any, Any, Any, Any]):
    def __init__(self, game: Game, rules: AnyRules, seats: int) -> None:
        self.version = f"appraise-{game.rules_version}"
        # The catalog's search values an action by its share of the win, and a game's own appraisal in points.
        searched = isinstance(getattr(game.appraise, "__self__", None), Search)
        self.unit = "wins" if searched else "points"
        self._game = game
        self._rules = rules
        self._seats = seats

    def ranking(self, known: Situation[Any, Any, Any], played: Any) -> Sequence[tuple[Any, float]]:
        return self._game.appraise(known)

    def thresholds(self, values: Sequence[float]) -> Thresholds:
        # Nothing says whether the values are chances or points, so their own size is the scale.
        scale = max(1.0, *map(abs, values))
        return Thresholds(0.001 * scale, 0.03 * scale, 0.08 * scale, 0.2 * scale)

    def why(self, known: Situation[Any, Any, Any], played: tuple[Any, float], best: tuple[Any, float]) -> str:
        label = self._rules.label_action(known.view, best[0]).text
        return f"“{label}” is worth {best[1]:.3g}, and the move played only {played[1]:.3g}."

    def prospects(self, state: Any) -> Sequence[float]:
        return self.win_chances(state) if self.unit == "wins" else self.final_scores(state)

    def final_scores(self, state: Any) -> Sequence[float]:
        scores = [result.scores for result in self._playouts(state)] or [(0,) * self._seats]
        return [fmean(of_seat) for of_seat in zip(*scores, strict=True)]

    def win_chances(self, state: Any) -> Sequence[float]:
        winners = [result.winners for result in self._playouts(state)] or [()]
        shares = [shares_of_win(self._game, seats, self._seats) for seats in winners]
        return [fmean(of_seat) for of_seat in zip(*shares, strict=True)]

    def _playouts(self, start: Any) -> list[Result]:
        rules, results, steps = self._rules, [], 0
        for number in range(_PLAYOUTS):
            # Every position gets the same random numbers, so that like positions come out alike.
            state, rng = start, rng_of(number)
            chance = RandomChance(rng)
            for _ in range(_STEPS):
                if result := rules.result(state):
                    results.append(result)
                    break
                state = advance(rules, state, rng.choice(rules.legal_actions(state)), chance).state
                steps += 1
            if steps >= _STEPS:
                break
        return results
