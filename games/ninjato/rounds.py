"""From one round to the next."""

from games.ninjato import ending, supply
from games.ninjato.box import Box
from games.ninjato.components import ROUNDS, SHURIKEN
from games.ninjato.draws import GameStep, ask
from games.ninjato.facts import RoundBegan, RoundEnded


def begin_round(move: GameStep, number: int) -> None:
    move.emit(RoundBegan(number))
    ask(move, move.state.order[0], "place")


def clean_up(box: Box, move: GameStep) -> None:
    state = move.state
    others = [seat for seat in state.order if seat not in state.dojo_stack]
    move.emit(RoundEnded(state.round, (*state.dojo_stack, *others), SHURIKEN))
    supply.renew_sensei(box, move, state.round + 1)
    supply.fill_houses(box, move)
    supply.fill_palace(box, move)
    supply.fill_pavilion(box, move)


def go_on(box: Box, move: GameStep) -> None:
    if move.state.round == ROUNDS:
        ending.end_game(box, move)
    else:
        begin_round(move, move.state.round + 1)
