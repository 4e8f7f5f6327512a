"""Ninjato's review engine: the hard player's appraiser, without its playouts."""

import hashlib
from collections.abc import Sequence
from functools import cache
from math import exp, sqrt
from random import Random
from statistics import fmean

import msgspec

from games.engine.chance import RandomChance
from games.engine.review import ReviewEngine, Thresholds
from games.engine.steps import advance
from games.ninjato.actions import Action
from games.ninjato.ai import features, weights
from games.ninjato.ai.appraisal import Appraiser, Style
from games.ninjato.ai.players import Known
from games.ninjato.ai.raid_plan import Foresight
from games.ninjato.facts import Fact
from games.ninjato.review import reasons
from games.ninjato.rules import NinjatoRules
from games.ninjato.state import State
from games.ninjato.view import NinjatoView

THRESHOLDS = Thresholds(good=0.1, inaccuracy=1.5, mistake=3.5, blunder=7)

# A lead of `SPREAD[0] + SPREAD[1] * sqrt(turns left)` honor makes a seat e times as likely to win.
SPREAD = (1.5, 3.4)


def engine_for(rules: NinjatoRules, seats: int) -> "NinjatoEngine":
    """The strongest engine for these cards and so many seats."""
    return NinjatoEngine(rules, "two_seats" if seats == 2 else "more_seats")


class NinjatoEngine(ReviewEngine[State, Action, Fact, NinjatoView]):
    unit = "honor"

    def __init__(self, rules: NinjatoRules, weights_name: str) -> None:
        self.version = _version(weights_name)
        self._rules = rules
        fitted = weights.load(weights_name)
        self._careful = Appraiser(rules, Style(fitted, rivalry=1, foresight=Foresight(guards=5, attacks=2)))
        self._quick = Appraiser(rules, Style(fitted, rivalry=1, foresight=Foresight(guards=3, attacks=1)))

    def ranking(self, known: Known, played: Action) -> Sequence[tuple[Action, float]]:
        state = self._rules.determinize(known.view, known.seen(), known.rng)
        values = dict(self._careful.ranking(state, known.legal))
        if played != next(iter(values)):
            # Among many like actions it may have been only estimated. Alone, it is weighed.
            values.update(self._careful.ranking(state, [played]))
        return sorted(values.items(), key=lambda pair: -pair[1])

    def thresholds(self, values: Sequence[float]) -> Thresholds:
        return THRESHOLDS

    def why(self, known: Known, played: tuple[Action, float], best: tuple[Action, float]) -> str:
        return reasons.why(self._quick, known, played[0], best[0])

    def prospects(self, state: State) -> Sequence[float]:
        rules, judge = self._rules, self._quick.judge
        while state.scoring and state.phase != "over":
            # The judge does not count rewards that are still to be chosen.
            action = self._quick.ranking(state, rules.legal_actions(state))[0][0]
            state = advance(rules, state, action, RandomChance(Random(0))).state
        honors = [judge.prospect(state, seat) for seat in range(len(state.players))]
        if state.phase not in ("place", "over"):
            rest_of_turn = self._quick.ranking(state, rules.legal_actions(state))[0][1]
            honors[state.seat] += rest_of_turn - judge.lead(honors, state.seat)
        return honors

    def win_chances(self, state: State) -> Sequence[float]:
        honors = self.prospects(state)
        spread = SPREAD[0] + SPREAD[1] * sqrt(turns_left(state))
        odds = [exp((honor - max(honors)) / spread) for honor in honors]
        return [each / sum(odds) for each in odds]


def turns_left(state: State) -> float:
    """For each seat, on average."""
    return fmean(features.clock(state, player).turns for player in state.players)


@cache
def _version(weights_name: str) -> str:
    numbers = msgspec.json.encode([weights.read(weights_name), THRESHOLDS, SPREAD])
    return f"hard-{hashlib.sha256(numbers).hexdigest()[:8]}"
