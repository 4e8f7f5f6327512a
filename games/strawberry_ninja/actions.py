"""What a seat can do."""

from typing import TypeAlias

from msgspec import Struct

from games.strawberry_ninja.grid import Cell


class _Action(Struct, frozen=True, forbid_unknown_fields=True, tag_field="type", gc=False):
    pass


class LayOut(_Action, frozen=True, tag="lay_out"):
    """Begin a hunt: choose the gap, and another cell for Kitty."""

    gap: Cell
    kitty: Cell


class Shift(_Action, frozen=True, tag="shift"):
    """Slide the card in this cell into the gap beside it."""

    cell: Cell


class Peek(_Action, frozen=True, tag="peek"):
    """Look at the face-down card in this cell."""

    cell: Cell


class MoveKitty(_Action, frozen=True, tag="move_kitty"):
    """Lure Kitty to this adjacent cell, or send her to it through a tunnel."""

    cell: Cell


class Pounce(_Action, frozen=True, tag="pounce"):
    """End the hunt by turning up the card under Kitty."""


class Pass(_Action, frozen=True, tag="pass"):
    """Decline the lure, extra shift, tunnel or pounce on offer."""


Action: TypeAlias = LayOut | Shift | Peek | MoveKitty | Pounce | Pass
