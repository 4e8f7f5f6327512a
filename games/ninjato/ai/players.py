"""The three levels, and the hints."""

from typing import TypeAlias

from games.engine.game import Situation
from games.ninjato.actions import Action
from games.ninjato.ai import weights
from games.ninjato.ai.appraisal import Appraiser, Style
from games.ninjato.ai.raid_plan import Foresight
from games.ninjato.facts import Fact
from games.ninjato.rules import NinjatoRules
from games.ninjato.view import NinjatoView

Known: TypeAlias = Situation[Action, Fact, NinjatoView]

EASY_BLUR = 1.5
"""The standard deviation, in honor, of the easy player's error in each action's value."""


def easy(known: Known) -> Action:
    style = Style(weights.load("rules_of_thumb"), rivalry=0, foresight=Foresight(guards=1, attacks=1))
    blur = EASY_BLUR * (1 if known.view.phase == "place" else 0.3)
    return max(_ranking(known, style), key=lambda pair: known.rng.gauss(pair[1], blur))[0]


def medium(known: Known) -> Action:
    return appraise(known)[0][0]


def appraise(known: Known) -> list[tuple[Action, float]]:
    style = Style(weights.load("rules_of_thumb"), rivalry=0.3, foresight=Foresight(guards=3, attacks=1))
    return _ranking(known, style)


def _ranking(known: Known, style: Style) -> list[tuple[Action, float]]:
    rules = known.rules
    assert isinstance(rules, NinjatoRules)
    state = rules.determinize(known.view, (), known.rng)
    return Appraiser(rules, style).ranking(state, known.legal)


hard = medium
