"""The expert, and its opinions."""

from functools import lru_cache

from games.engine.game import Situation
from games.ninjato.actions import Action
from games.ninjato.ai.expert import network
from games.ninjato.ai.expert.appraisal import CAREFUL, PLAYOUT, Care, NetworkAppraiser
from games.ninjato.ai.expert.encoding import Encoder
from games.ninjato.ai.expert.judges import NetworkJudge
from games.ninjato.ai.lookahead import Budget, Lookahead
from games.ninjato.components import SCORING_ROUNDS
from games.ninjato.determinize import Memory, determinize
from games.ninjato.facts import Fact
from games.ninjato.rules import NinjatoRules
from games.ninjato.state import State
from games.ninjato.view import NinjatoView

BUDGET = Budget(steps=70, effort=5000, candidates=3, margin=2, turns=1)
# The network errs most just before a scoring, and a playout from there sees how the scoring goes.
BEFORE_SCORING = Budget(steps=100, effort=6000, candidates=5, margin=5, turns=1)

_encoder = lru_cache(maxsize=2)(Encoder)


def appraiser(rules: NinjatoRules, care: Care = CAREFUL, symmetries: int = 2) -> NetworkAppraiser:
    """With the shipped network."""
    judge = NetworkJudge(_encoder(rules.box), network.Network(network.shipped(), symmetries))
    return NetworkAppraiser(rules, judge, care)


def appraise(rules: NinjatoRules, known: Situation[Action, Fact, NinjatoView]) -> list[tuple[Action, float]]:
    """Every legal action with the lead in honor that the seat can expect after it, best first."""
    return appraiser(rules).ranking(rules.determinize(known.view, known.seen(), known.rng), known.legal)


def decide(rules: NinjatoRules, known: Situation[Action, Fact, NinjatoView]) -> Action:
    memory = Memory(len(known.view.players), known.seen())

    def invent() -> State:
        return determinize(rules.box, known.view, memory, known.rng)

    if known.view.phase != "place":
        return appraiser(rules, symmetries=12).ranking(invent(), known.legal)[0][0]
    ranking = appraiser(rules).ranking(invent(), known.legal)
    scoring_next = known.view.round in SCORING_ROUNDS and known.view.players[known.seat].shuriken == 1
    budget = BEFORE_SCORING if scoring_next else BUDGET
    return Lookahead(appraiser(rules, PLAYOUT), budget).best(ranking, invent, known.rng)
