"""Games of the network against itself, as positions to learn from."""

from random import Random
from typing import NamedTuple, TypeAlias

import numpy as np
from msgspec.structs import replace

from games.engine.chance import RandomChance
from games.engine.steps import advance, begin
from games.ninjato import actions
from games.ninjato.ai.appraisal import Appraiser
from games.ninjato.ai.expert.appraisal import shared_out
from games.ninjato.ai.expert.encoding import Encoder
from games.ninjato.ai.expert.fields import WIDTH
from games.ninjato.ai.expert.judges import NetworkJudge
from games.ninjato.ai.expert.network import Array
from games.ninjato.ai.expert.scoring import end_of_scoring
from games.ninjato.ai.lookahead import end_of_turn
from games.ninjato.edition import NinjatoOptions
from games.ninjato.state import State

Passed: TypeAlias = list[tuple[State, Array]]
"""The states that a game passed through, each with the luck that led to it."""

EXPLORATION = 0.7
"""The standard deviation, in honor, of the error added to each placement's value."""
REDRAWS = 3
"""How many other restockings of the table the real one is compared with, to find its luck."""


class Games(NamedTuple):
    """Games of the same number of seats, which all have the same number of positions."""

    counts: Array
    """By game, position, seat and field."""
    luck: Array
    """By game, position and seat: the lead that draws and exploration brought since the last position."""


def play(appraiser: Appraiser, judge: NetworkJudge, seats: int, rng: Random) -> Passed:
    """One game, by the start of each round, and the end of each turn and scoring."""
    rules, chance = appraiser.rules, RandomChance(rng)
    state = begin(rules, seats, NinjatoOptions(), chance).state
    passed: Passed = [(state, np.zeros(seats))]
    luck = 0.0
    before_draw: float | None = None
    while legal := rules.legal_actions(state):
        action, value = legal[0], 0.0
        if len(legal) > 1 or before_draw is not None:
            ranking = appraiser.ranking(state, legal)
            action, value = ranking[0]
            if before_draw is not None:
                luck += value - before_draw
            if state.phase == "place":
                action, value = max(ranking[:6], key=lambda pair: rng.gauss(pair[1], EXPLORATION))
                luck += value - ranking[0][1]
        move = advance(rules, state, action, chance)
        drew = isinstance(action, actions.Banzai | actions.DrawCard) and len(legal) > 1
        before_draw = value if drew else None
        if settled := end_of_turn(rules, state, move):
            if drew:
                luck += appraiser.judge.value(settled, state.seat) - value
            passed.append((settled, shared_out(luck, state)))
            luck, before_draw = 0.0, None
        if move.state.round != state.round or move.state.result:
            if scored := end_of_scoring(rules, state, move):
                passed.append((scored, np.zeros(seats)))
            if not move.state.result:
                others = [advance(rules, state, action, chance).state for _ in range(REDRAWS)]
                passed.append((move.state, _restocking_luck(judge, move.state, others)))
        state = move.state
    return passed


def encoded(encoder: Encoder, games: list[Passed]) -> Games:
    luck = np.array([[luck for _, luck in passed] for passed in games], np.float32)
    positions = b"".join([encoder.position(state) for passed in games for state, _ in passed])
    return Games(np.frombuffer(positions, np.uint8).reshape(*luck.shape, WIDTH), luck)


def _restocking_luck(judge: NetworkJudge, real: State, others: list[State]) -> Array:
    # If the round ended with a draw in the dojo, that luck has been counted already.
    leads = np.array(judge.leads([real, *(replace(other, players=real.players) for other in others)]))
    luck: Array = leads[0] - leads[1:].mean(axis=0)
    return luck
