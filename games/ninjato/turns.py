"""From one turn to the next."""

from games.ninjato import clans, rounds
from games.ninjato.box import Box
from games.ninjato.components import SCORING_ROUNDS
from games.ninjato.draws import GameStep, ask


def end_turn(box: Box, move: GameStep) -> None:
    state = move.state
    following = state.order[(state.order.index(state.seat) + 1) % len(state.order)]
    if state.players[following].shuriken:
        ask(move, following, "place")
        return
    rounds.clean_up(box, move)
    if state.round in SCORING_ROUNDS:
        clans.begin_scoring(box, move)
    else:
        rounds.go_on(box, move)
