"""Ninjato's review engine: the expert's network, and its search of one turn.

It plays no game to its end. Values and prospects are leads, in honor, over the rivals' mean.
"""

import hashlib
from collections.abc import Sequence
from functools import cache, cached_property
from importlib.resources import files
from math import exp, sqrt
from random import Random
from statistics import fmean
from types import MappingProxyType
from typing import TYPE_CHECKING

from games.engine.chance import RandomChance
from games.engine.review import ReviewEngine, Thresholds
from games.engine.steps import advance
from games.ninjato.actions import Action
from games.ninjato.ai import features, weights
from games.ninjato.ai.appraisal import Appraiser, Style
from games.ninjato.ai.lookahead import Lookahead
from games.ninjato.ai.players import Known
from games.ninjato.ai.raid_plan import Foresight
from games.ninjato.facts import Fact
from games.ninjato.review import reasons
from games.ninjato.rules import NinjatoRules
from games.ninjato.state import State
from games.ninjato.view import NinjatoView

if TYPE_CHECKING:
    from games.ninjato.ai.expert.appraisal import NetworkAppraiser

THRESHOLDS = Thresholds(good=0.1, inaccuracy=1.5, mistake=3.5, blunder=7)
SPREADS = {2: (1.25, 3.75), 3: (1.0, 2.75), 4: (1.0, 3.0)}
"""By the number of seats: `a + b * sqrt(turns left)` more honor make a seat e times as likely to win."""
PLAYOUTS = 2
"""For a placement that looks like an error."""


class NinjatoEngine(ReviewEngine[State, Action, Fact, NinjatoView]):
    """The network knows only leads, and has no parts to name. So `final_scores` and `why` ask the hard
    player's judge.

    A web process makes one to learn its version, and must not pay for numpy: hence the late imports.
    """

    unit = "honor"
    redraws = 8
    level_losses = MappingProxyType({"random": 4.13, "easy": 1.12, "medium": 0.73, "hard": 0.19})

    def __init__(self, rules: NinjatoRules, seats: int) -> None:
        self.version = _version()
        self._rules = rules
        fitted = weights.load("two_seats" if seats == 2 else "more_seats")
        self._quick = Appraiser(rules, Style(fitted, rivalry=1, foresight=Foresight(guards=3, attacks=1)))
        self._leads: dict[State, list[float]] = {}

    @cached_property
    def _careful(self) -> "NetworkAppraiser":
        from games.ninjato.ai.expert import player

        return player.appraiser(self._rules, symmetries=2)

    @cached_property
    def _glance(self) -> "NetworkAppraiser":
        from games.ninjato.ai.expert import appraisal, player

        return player.appraiser(self._rules, appraisal.QUICK, symmetries=1)

    def ranking(self, known: Known, played: Action) -> Sequence[tuple[Action, float]]:
        state = self._rules.determinize(known.view, known.seen(), known.rng)
        values = dict(self._careful.ranking(state, known.legal))
        if played != (best := next(iter(values))):
            # Among many like actions it may have been only estimated. Alone, it is weighed.
            values.update(self._careful.ranking(state, [played]))
            looks_wrong = values[best] - values[played] >= THRESHOLDS.inaccuracy
            if looks_wrong and state.phase == "place" and len(state.players) == 2:
                values[played] += self._second_look(known, played, best)
        return sorted(values.items(), key=lambda pair: -pair[1])

    def _second_look(self, known: Known, played: Action, best: Action) -> float:
        """What the rival's reply shows. With more seats, their replies would take too long to play."""
        from games.ninjato.ai.expert import appraisal, player

        lookahead = Lookahead(player.appraiser(self._rules, appraisal.PLAYOUT, symmetries=1), player.BUDGET)
        states = [self._rules.determinize(known.view, known.seen(), known.rng) for _ in range(PLAYOUTS)]
        return round(lookahead.edge(played, best, states, known.rng), 6)

    def thresholds(self, values: Sequence[float]) -> Thresholds:
        return THRESHOLDS

    def why(self, known: Known, played: tuple[Action, float], best: tuple[Action, float]) -> str:
        return reasons.why(self._quick, known, played[0], best[0])

    def prospects(self, state: State) -> Sequence[float]:
        # Decisions are valued by a search, so luck must be, or a good restocking would go unexplained.
        # Within a turn the glance has searched already.
        leads = self.leads_at_a_glance(state)
        return self._glance.after_best_action(state, leads) if state.phase == "place" else leads

    def final_scores(self, state: State) -> Sequence[float]:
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
        leads, seats = self.leads_at_a_glance(state), len(state.players)
        least, growth = SPREADS[seats]
        spread = least + growth * sqrt(turns_left(state))
        odds = [exp((lead - max(leads)) * (seats - 1) / seats / spread) for lead in leads]
        return [each / sum(odds) for each in odds]

    def leads_at_a_glance(self, state: State) -> Sequence[float]:
        """Between turns, the bare network's."""
        if state not in self._leads:
            [self._leads[state]] = self._glance.leads([state])
        return self._leads[state]


def turns_left(state: State) -> float:
    """For each seat, on average."""
    return fmean(features.clock(state, player).turns for player in state.players)


@cache
def _version() -> str:
    numbers = (files(weights.__name__) / "expert.npz").read_bytes()
    numbers += repr((THRESHOLDS, SPREADS, PLAYOUTS)).encode()
    return f"expert-{hashlib.sha256(numbers).hexdigest()[:8]}"
