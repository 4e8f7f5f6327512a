"""The three levels, and the hints."""

from collections.abc import Sequence
from typing import Any

from games.engine.game import Situation
from games.ninjato import actions
from games.ninjato.actions import Action
from games.ninjato.components import WORTH
from games.ninjato.rules import NinjatoRules
from games.ninjato.view import NinjatoView


def _value(rules: NinjatoRules, view: NinjatoView, hand: tuple[int, ...], action: Action) -> float:
    match action:
        case actions.BribeEnvoy(_, pay) | actions.SpreadRumor(_, pay):
            return sum(WORTH[kind] for kind in pay)
        case actions.RaidHouse(house, approach):
            value = rules.box.guards[view.houses[house].sentry or ""].value
            winners = sum(card > value if approach == "strength" else card < value for card in hand)
            return 3 + winners if winners else -1
        case actions.VisitDojo():
            return 7 - 2 * len(hand)
        case actions.Attack(_, kickers, skills):
            return 5 - kickers - len(skills) / 4
        case actions.Banzai():
            return len(hand) - 1.5
        case actions.KeepTreasure(treasure):
            return WORTH[treasure]
        case actions.Disguise() | actions.TakeHonor() | actions.LearnSkill():
            return 3
        case actions.SwitchApproach() | actions.SwapTreasure() | actions.RefreshSkill():
            return -1
    return 0


def appraise(known: Situation[Action, Any, NinjatoView]) -> Sequence[tuple[Action, float]]:
    assert isinstance(known.rules, NinjatoRules)
    hand = known.view.players[known.seat].hand or ()
    values = [(action, float(_value(known.rules, known.view, hand, action))) for action in known.legal]
    return sorted(values, key=lambda pair: -pair[1])


def medium(known: Situation[Action, Any, NinjatoView]) -> Action:
    return appraise(known)[0][0]


easy = hard = medium
