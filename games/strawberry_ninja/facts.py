"""What can happen. Facts are stored for ever: add to them, but change none."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from games.engine.rules import Result
from games.strawberry_ninja.cards import CardId
from games.strawberry_ninja.grid import Cell, Direction

Seat: TypeAlias = Annotated[int, Meta(ge=0, le=3)]
Turn: TypeAlias = Annotated[int, Meta(ge=0, le=12)]
Phase: TypeAlias = Literal[
    "lay_out", "shift", "shift_again", "peek", "lure", "extra_shift", "tunnel", "pounce", "over"
]


class _Fact(Struct, frozen=True, tag_field="type", gc=False):
    pass


class GameBegan(_Fact, frozen=True, tag="game_began"):
    """The game began, with this many seats and this many turns to a hunt."""

    seats: Annotated[int, Meta(ge=1, le=4)]
    last_turn: Turn


class FieldNamed(_Fact, frozen=True, tag="field_named"):
    """The match's options named the ten field cards."""

    cards: tuple[CardId, ...]


class FieldDrawn(_Fact, frozen=True, tag="field_drawn"):
    """Ten field cards were drawn for the whole match. `cards` is null while they are secret."""

    cards: tuple[CardId, ...] | None


class GridLaidOut(_Fact, frozen=True, tag="grid_laid_out"):
    """A hunt began. `cards` fill the cells but the gap in ascending order, and are null while secret."""

    seat: Seat
    gap: Cell
    kitty: Cell
    cards: tuple[CardId, ...] | None


class MovementShuffled(_Fact, frozen=True, tag="movement_shuffled"):
    """The movement cards were shuffled face down. `order` is top first, and null while secret."""

    order: tuple[Direction, ...] | None


class TurnBegan(_Fact, frozen=True, tag="turn_began"):
    """A turn began, with this seat in phase `shift`."""

    seat: Seat
    turn: Turn


class PhaseBegan(_Fact, frozen=True, tag="phase_began"):
    """This seat has a decision to make in this phase."""

    seat: Seat
    phase: Phase


class CardShifted(_Fact, frozen=True, tag="card_shifted"):
    """The card in `cell` slid into the gap at `to`, with or without Kitty riding it."""

    seat: Seat
    cell: Cell
    to: Cell
    with_kitty: bool


class CardRevealed(_Fact, frozen=True, tag="card_revealed"):
    """A second shift turned this card face up."""

    cell: Cell
    card: CardId


class CardPeeked(_Fact, frozen=True, tag="card_peeked"):
    """A seat looked at a face-down card and told the team."""

    seat: Seat
    cell: Cell
    card: CardId


class MovementForecast(_Fact, frozen=True, tag="movement_forecast"):
    """All four movement cards became known, top first."""

    order: tuple[Direction, ...]


class TurnLost(_Fact, frozen=True, tag="turn_lost"):
    """The turn goes on under this higher number."""

    turn: Turn


class KittyNapped(_Fact, frozen=True, tag="kitty_napped"):
    """Kitty stayed where she was, and no movement card was played."""


class KittyWalked(_Fact, frozen=True, tag="kitty_walked"):
    """The top movement card was played and went to the bottom. At an edge, `to` equals `cell`."""

    direction: Direction
    cell: Cell
    to: Cell
    foreseen: Annotated[bool, Meta(description="Whether the movement card was known already.")]


class KittyMoved(_Fact, frozen=True, tag="kitty_moved"):
    """A seat moved Kitty from `cell` to `to`, with a lure or through a tunnel."""

    seat: Seat
    cell: Cell
    to: Cell
    by: Literal["lure", "tunnel"]


class SeatPassed(_Fact, frozen=True, tag="seat_passed"):
    """A seat declined what this phase offered."""

    seat: Seat
    phase: Phase


class KittyPounced(_Fact, frozen=True, tag="kitty_pounced"):
    """A pounce turned this card face up and ended the hunt. `card` is null for the gap."""

    seat: Seat
    cell: Cell
    card: CardId | None
    caught: bool


class GameEnded(_Fact, frozen=True, tag="game_ended"):
    """The team won or lost."""

    result: Result


Fact: TypeAlias = (
    GameBegan
    | FieldNamed
    | FieldDrawn
    | GridLaidOut
    | MovementShuffled
    | TurnBegan
    | PhaseBegan
    | CardShifted
    | CardRevealed
    | CardPeeked
    | MovementForecast
    | TurnLost
    | KittyNapped
    | KittyWalked
    | KittyMoved
    | SeatPassed
    | KittyPounced
    | GameEnded
)
