"""The choices of a scoring, valued by playing the rest of it out."""

from collections.abc import Callable
from typing import TypeAlias

from games.engine.chance import SeededChance
from games.engine.steps import advance, fold
from games.ninjato.actions import Action, Disguise
from games.ninjato.ai import rewards
from games.ninjato.ai.expert.judges import NetworkJudge
from games.ninjato.clans import standings
from games.ninjato.components import CLANS
from games.ninjato.draws import GameStep
from games.ninjato.facts import ScoringEnded
from games.ninjato.rules import NinjatoRules
from games.ninjato.state import State

Leads: TypeAlias = list[float]


def end_of_scoring(rules: NinjatoRules, before: State, move: GameStep) -> State | None:
    """If the move ended a scoring: the state at that moment, before the pavilion is filled."""
    for index, fact in enumerate(move.facts):
        if isinstance(fact, ScoringEnded):
            return fold(rules, before, move.facts[:index])
    return None


class ScoringPlan:
    """For one scoring. Every seat's disguises are searched, and then each reward is picked at a glance."""

    def __init__(self, rules: NinjatoRules, judge: NetworkJudge) -> None:
        self._rules = rules
        self._judge = judge
        self._by_standings: dict[tuple[tuple[int, ...], ...], Leads] = {}

    def after(self, state: State, action: Action) -> Leads:
        """By seat."""
        if state.phase != "disguise":
            return self._then(state, action, self.at_a_glance)
        return self._then(state, action, self._searched)

    def at_a_glance(self, state: State) -> Leads:
        legal = self._rules.legal_actions(state)
        best = legal[0]
        if len(legal) > 1:
            best = max(legal, key=lambda action: rewards.value(self._rules, self._judge, state, action))
        return self._then(state, best, self.at_a_glance)

    def _searched(self, state: State) -> Leads:
        box = self._rules.box
        if state.phase == "disguise":
            by_clan = {
                box.envoys[action.envoy].clan if isinstance(action, Disguise) else None: action
                for action in self._rules.legal_actions(state)
            }
            return max(
                [self.after(state, action) for action in by_clan.values()], key=lambda x: x[state.seat]
            )
        # Disguises that leave the same seats first and second lead to the same rewards.
        places = tuple([tuple([seat for _, _, seat in standings(box, state, clan)[:2]]) for clan in CLANS])
        if places not in self._by_standings:
            self._by_standings[places] = self.at_a_glance(state)
        return self._by_standings[places]

    def _then(self, state: State, action: Action, go_on: Callable[[State], Leads]) -> Leads:
        move = advance(self._rules, state, action, SeededChance("what follows a scoring is not looked at", 0))
        ended = end_of_scoring(self._rules, state, move)
        return self._judge.leads([ended])[0] if ended else go_on(move.state)
