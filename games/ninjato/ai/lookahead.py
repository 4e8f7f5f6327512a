"""The hard player's search: play the best few actions out in invented games, up to its next turns.

A few playouts are enough because their luck is taken out. Each turn is appraised before it is
played, so the difference between the appraisal and the outcome is chance, and is subtracted.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from games.engine.chance import Chance, RandomChance
from games.engine.steps import advance, fold
from games.ninjato.actions import Action
from games.ninjato.ai.appraisal import Appraiser
from games.ninjato.draws import GameStep
from games.ninjato.facts import RoundEnded
from games.ninjato.rules import NinjatoRules
from games.ninjato.state import State


@dataclass(frozen=True)
class Budget:
    steps: int
    """No further round of playouts starts after this many imagined decisions."""
    effort: int
    """A round is given up once the judge has done this much, since a full hand makes each step dear."""
    candidates: int
    margin: float
    """An action appraised this far below the best is not played out."""
    turns: int
    """How many of its own turns the player looks ahead."""


class _Spent(Exception):
    """The budget ran out in the middle of a playout."""


def end_of_turn(rules: NinjatoRules, before: State, move: GameStep) -> State | None:
    """If the move ended a turn: the state at that moment, before any clean-up of the round."""
    if before.scoring is None and (
        move.state.scoring or move.state.round != before.round or move.state.result
    ):
        ended = next(index for index, fact in enumerate(move.facts) if isinstance(fact, RoundEnded))
        return fold(rules, before, move.facts[:ended])
    return move.state if before.scoring is None and move.state.phase == "place" else None


class Lookahead:
    def __init__(self, appraiser: Appraiser, budget: Budget) -> None:
        self._appraiser = appraiser
        self._budget = budget
        self.steps = 0

    def best(
        self, ranking: Sequence[tuple[Action, float]], invent: Callable[[], State], rng: Random
    ) -> Action:
        """`ranking` has the actions' appraisals, and `invent` gives a state that fits what is known."""
        budget = self._budget
        best = ranking[0][1]
        gains = {action: value - best for action, value in ranking[: budget.candidates]}
        totals = {action: 0.0 for action, gain in gains.items() if gain > -budget.margin}
        playouts = 0

        def estimate(action: Action) -> float:
            # The half playout keeps one or two surprises from outweighing the appraisal.
            return gains[action] + totals[action] / (playouts + 0.5)

        while len(totals) > 1 and self.steps < budget.steps:
            state, seed = invent(), rng.random()
            try:
                totals = {
                    action: total + self._surprise(state, action, RandomChance(Random(seed)))
                    for action, total in totals.items()
                }
            except _Spent:
                break
            playouts += 1
            cut = max(map(estimate, totals)) - budget.margin / playouts**0.5
            totals = {action: total for action, total in totals.items() if estimate(action) >= cut}
        return max(totals, key=estimate)

    def edge(self, action: Action, other: Action, states: Iterable[State], rng: Random) -> float:
        """What playouts from these states add to the appraised lead of `action` over `other`."""
        edges = []
        with suppress(_Spent):
            for state in states:
                seed = rng.random()
                own, others = (
                    self._surprise(state, each, RandomChance(Random(seed))) for each in (action, other)
                )
                edges.append(own - others)
        # The appraisals count as two playouts that found no difference.
        return sum(edges) / (len(edges) + 2)

    def _surprise(self, state: State, action: Action, chance: Chance) -> float:
        """How much better the turns that follow go for the active seat than its judge expects."""
        rules, judge = self._appraiser.rules, self._appraiser.judge
        seat, own_turns = state.seat, 0
        # The judge's value of the first turn's outcome, plus the luck of each later turn.
        baseline = 0.0
        expected: float | None = None
        while True:
            move = advance(rules, state, action, chance)
            if (settled := end_of_turn(rules, state, move)) is not None:
                outcome = judge.value(settled, state.seat)
                if expected is None:
                    baseline = outcome
                else:
                    # The outcome is in the mover's terms, and a rival's luck counts against the seat.
                    share = 1 if state.seat == seat else -judge.rivalry / (len(state.players) - 1)
                    baseline += share * (outcome - expected)
            state = move.state
            if state.phase == "over":
                return judge.value(state, seat) - baseline
            if judge.effort >= self._budget.effort:
                raise _Spent
            self.steps += 1
            action, value = self._appraiser.ranking(state, rules.legal_actions(state))[0]
            if state.phase == "place":
                expected = value
                own_turns += state.seat == seat
                if own_turns == self._budget.turns:
                    return value - baseline
