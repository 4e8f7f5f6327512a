"""Strawberry Ninja as numbers."""

from collections.abc import Iterator
from typing import get_args

from games.strawberry_ninja.actions import Action, LayOut, MoveKitty, Pass, Peek, Pounce, Shift
from games.strawberry_ninja.cards import NINJA, Cards
from games.strawberry_ninja.facts import Phase
from games.strawberry_ninja.grid import CELLS, DIRECTIONS
from games.strawberry_ninja.hunt import HUNTS_TO_END
from games.strawberry_ninja.rules import TURNS
from games.strawberry_ninja.view import View
from games.training.features import one_hot, share, shares


class StrawberryNinjaLayout:
    def __init__(self, cards: Cards) -> None:
        self._copies = {card: cards.field[card].copies for card in sorted(cards.field)}
        self._cards = (*self._copies, NINJA)

    def actions(self) -> Iterator[Action]:
        yield from (LayOut(gap, kitty) for gap in CELLS for kitty in CELLS if gap != kitty)
        for cell in CELLS:
            yield from (Shift(cell), Peek(cell), MoveKitty(cell))
        yield from (Pounce(), Pass())

    def features(self, view: View, seat: int) -> list[float]:
        numbers = [
            *one_hot(view.phase, get_args(Phase)),
            float(view.active == seat),
            share(view.turn, TURNS),
            share(view.last_turn - view.turn, TURNS),
            share(view.catches, HUNTS_TO_END),
            share(view.escapes, HUNTS_TO_END),
            *shares(view.field, self._copies),
        ]
        for direction in view.movement or (None,) * len(DIRECTIONS):
            numbers += one_hot(direction, DIRECTIONS)
        for cell, card in enumerate(view.grid):
            numbers += [
                float(card is None),
                float(card is not None and card.face_up),
                float(cell == view.kitty),
                float(cell == view.last_shifted),
                *one_hot(card.card if card else None, self._cards),
            ]
        return numbers
