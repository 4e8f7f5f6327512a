"""Strawberry Ninja as numbers."""

from collections.abc import Iterator
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from games.strawberry_ninja.actions import Action, LayOut, MoveKitty, Pass, Peek, Pounce, Shift
from games.strawberry_ninja.cards import NINJA, Cards
from games.strawberry_ninja.facts import Phase
from games.strawberry_ninja.grid import CELLS, DIRECTIONS
from games.strawberry_ninja.hunt import HUNTS_TO_END
from games.strawberry_ninja.rules import TURNS
from games.strawberry_ninja.view import GridCard, View
from games.training.features import one_hot, packed, packing_shares, remembered, share, vector


class StrawberryNinjaLayout:
    def __init__(self, cards: Cards) -> None:
        copies = {card: cards.field[card].copies for card in sorted(cards.field)}
        self._cards = (*copies, NINJA)
        self._field = packing_shares(copies)
        self._cell = remembered(self._pack_cell)

    def actions(self) -> Iterator[Action]:
        yield from (LayOut(gap, kitty) for gap in CELLS for kitty in CELLS if gap != kitty)
        for cell in CELLS:
            yield from (Shift(cell), Peek(cell), MoveKitty(cell))
        yield from (Pounce(), Pass())

    def features(self, view: View, seat: int) -> NDArray[np.float32]:
        marks = _marks(view.kitty, view.last_shifted)
        return vector(
            [
                _moment(
                    view.phase, view.active == seat, view.turn, view.last_turn, view.catches, view.escapes
                ),
                self._field(view.field),
                _movement(view.movement),
                *map(self._cell, view.grid, marks),
            ]
        )

    def _pack_cell(self, card: GridCard | None, marks: bytes) -> bytes:
        lying = packed(card is None, card is not None and card.face_up)
        return lying + marks + packed(*one_hot(card.card if card else None, self._cards))


@remembered
def _moment(phase: Phase, to_act: bool, turn: int, last_turn: int, catches: int, escapes: int) -> bytes:
    return packed(
        *one_hot(phase, get_args(Phase)),
        to_act,
        share(turn, TURNS),
        share(last_turn - turn, TURNS),
        share(catches, HUNTS_TO_END),
        share(escapes, HUNTS_TO_END),
    )


@remembered
def _movement(movement: tuple[str | None, ...]) -> bytes:
    return b"".join(packed(*one_hot(each, DIRECTIONS)) for each in movement or (None,) * len(DIRECTIONS))


@remembered
def _marks(kitty: int | None, last_shifted: int | None) -> list[bytes]:
    """For each cell, whether Kitty is there, and whether its card was the last to be shifted."""
    return [packed(cell == kitty, cell == last_shifted) for cell in CELLS]
