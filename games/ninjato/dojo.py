"""The dojo, where a seat takes cards."""

from collections.abc import Sequence
from functools import cache

from games.ninjato import supply
from games.ninjato.actions import Action, DiscardCard, DrawCard, TakeCard, VisitDojo
from games.ninjato.box import Box
from games.ninjato.components import HAND_LIMIT, Card
from games.ninjato.draws import GameStep, ask, draw
from games.ninjato.facts import CardDiscarded, CardDrawn, CardTaken, DojoVisited
from games.ninjato.state import State
from games.ninjato.turns import end_turn

VISIT = VisitDojo()


def picks_for(hand_size: int) -> int:
    return max(2, 4 - hand_size)


def picks(box: Box, state: State) -> Sequence[Action]:
    # An edition has enough cards that the pile and its discards are never both empty.
    return _picks(state.dojo)


@cache
def _picks(row: tuple[Card, ...]) -> tuple[Action, ...]:
    return (*map(TakeCard, dict.fromkeys(row)), DrawCard())


def discards(box: Box, state: State) -> Sequence[Action]:
    return [DiscardCard(card) for card in dict.fromkeys(state.players[state.seat].hand)]


def visit(box: Box, move: GameStep, action: VisitDojo) -> None:
    seat = move.state.seat
    move.emit(DojoVisited(seat, picks_for(len(move.state.players[seat].hand))))
    ask(move, seat, "dojo")


def take_card(box: Box, move: GameStep, action: TakeCard) -> None:
    move.emit(CardTaken(move.state.seat, action.card))
    if not move.state.picks_left:
        _finish(box, move)


def draw_card(box: Box, move: GameStep, action: DrawCard) -> None:
    move.emit(CardDrawn(move.state.seat, *draw(box, move, "dojo", 1)))
    if not move.state.picks_left:
        _finish(box, move)


def discard_card(box: Box, move: GameStep, action: DiscardCard) -> None:
    move.emit(CardDiscarded(move.state.seat, action.card))
    if not _over_limit(move.state):
        end_turn(box, move)


def _finish(box: Box, move: GameStep) -> None:
    supply.fill_dojo(box, move)
    if _over_limit(move.state):
        ask(move, move.state.seat, "discard")
    else:
        end_turn(box, move)


def _over_limit(state: State) -> bool:
    return len(state.players[state.seat].hand) > HAND_LIMIT
