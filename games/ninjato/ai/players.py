"""The levels, and the hints."""

from typing import TypeAlias

from games.engine.game import Situation
from games.ninjato.actions import Action
from games.ninjato.ai import weights
from games.ninjato.ai.appraisal import Appraiser, Style
from games.ninjato.ai.lookahead import Budget, Lookahead
from games.ninjato.ai.raid_plan import Foresight
from games.ninjato.determinize import Memory, determinize
from games.ninjato.facts import Fact
from games.ninjato.rules import NinjatoRules
from games.ninjato.state import State
from games.ninjato.view import NinjatoView

Known: TypeAlias = Situation[Action, Fact, NinjatoView]

# The standard deviation, in honor, of the easy player's error in each action's value.
EASY_BLUR_PLACING = 2.0
EASY_BLUR_OTHERWISE = 0.45

HARD_BUDGET = Budget(steps=90, effort=7000, candidates=3, margin=3, turns=1)


def easy(known: Known) -> Action:
    style = Style(weights.load("rules_of_thumb"), rivalry=0, foresight=Foresight(guards=1, attacks=1))
    blur = EASY_BLUR_PLACING if known.view.phase == "place" else EASY_BLUR_OTHERWISE
    return max(_at_a_glance(known, style), key=lambda pair: known.rng.gauss(pair[1], blur))[0]


def medium(known: Known) -> Action:
    return appraise(known)[0][0]


def appraise(known: Known) -> list[tuple[Action, float]]:
    # Placing a shuriken weighs ten raids at once, so each gets less of the time.
    foresight = Foresight(guards=2 if known.view.phase == "place" else 3, attacks=1)
    return _at_a_glance(known, Style(weights.load("rules_of_thumb"), rivalry=0.3, foresight=foresight))


def hard(known: Known) -> Action:
    rules, seats = _rules(known), len(known.view.players)
    fitted = weights.load("two_seats" if seats == 2 else "more_seats")
    memory = Memory(seats, known.seen())

    def invent() -> State:
        return determinize(rules.box, known.view, memory, known.rng)

    careful = Appraiser(rules, Style(fitted, rivalry=1, foresight=Foresight(guards=5, attacks=2)))
    ranking = careful.ranking(invent(), known.legal)
    if known.view.phase != "place":
        return ranking[0][0]
    quick = Appraiser(rules, Style(fitted, rivalry=1, foresight=Foresight(guards=3, attacks=1)))
    return Lookahead(quick, HARD_BUDGET).best(ranking, invent, known.rng)


def expert(known: Known) -> Action:
    # Only a process in which the expert plays should pay for numpy.
    from games.ninjato.ai.expert import player

    return player.decide(_rules(known), known)


def _at_a_glance(known: Known, style: Style) -> list[tuple[Action, float]]:
    """A ranking from the view alone, so that the server need not read the match's log."""
    rules = _rules(known)
    return Appraiser(rules, style).ranking(rules.determinize(known.view, (), known.rng), known.legal)


def _rules(known: Known) -> NinjatoRules:
    assert isinstance(known.rules, NinjatoRules)
    return known.rules
