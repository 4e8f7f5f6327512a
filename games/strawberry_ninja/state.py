"""The true state of a game, and how each fact changes it."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from games.engine.rules import Result
from games.strawberry_ninja import facts
from games.strawberry_ninja.facts import Fact, Phase
from games.strawberry_ninja.grid import CELLS, DIRECTIONS, Direction


class Card(Struct, frozen=True, array_like=True, gc=False):
    """A card in the grid. One that is face up is known too."""

    id: str
    known: bool = False
    face_up: bool = False


class State(Struct, frozen=True, gc=False):
    seats: int
    last_turn: int
    field: tuple[str, ...] = ()
    field_named: bool = False
    phase: Phase = "lay_out"
    seat: int = 0
    turn: int = 0
    catches: int = 0
    escapes: int = 0
    # Before the first lay-out the grid is empty, and `gap` and `kitty` mean nothing.
    grid: tuple[Card | None, ...] = (None,) * len(CELLS)
    gap: int = 0
    kitty: int = 0
    last_shifted: int | None = None
    movement: tuple[Direction, ...] = ()
    # A played card goes to the bottom, so the unknown ones are always on top.
    movement_unknown: int = 0
    result: Result | None = None

    def card(self, cell: int | None) -> Card:
        """The card in a cell that must hold one."""
        assert cell is not None
        card = self.grid[cell]
        assert card is not None
        return card

    def grid_with(self, cell: int, card: Card) -> tuple[Card | None, ...]:
        grid = list(self.grid)
        grid[cell] = card
        return tuple(grid)


def evolve(state: State, fact: Fact) -> State:
    return _CHANGES[type(fact)](state, fact)


def _game_began(state: State, fact: facts.GameBegan) -> State:
    return replace(state, seats=fact.seats, last_turn=fact.last_turn)


def _field_named(state: State, fact: facts.FieldNamed) -> State:
    return replace(state, field=fact.cards, field_named=True)


def _field_drawn(state: State, fact: facts.FieldDrawn) -> State:
    return replace(state, field=fact.cards)


def _grid_laid_out(state: State, fact: facts.GridLaidOut) -> State:
    assert fact.cards is not None
    grid: list[Card | None] = list(map(Card, fact.cards))
    grid.insert(fact.gap, None)
    return replace(state, grid=tuple(grid), gap=fact.gap, kitty=fact.kitty, last_shifted=None)


def _movement_shuffled(state: State, fact: facts.MovementShuffled) -> State:
    return replace(state, movement=fact.order, movement_unknown=len(DIRECTIONS))


def _turn_began(state: State, fact: facts.TurnBegan) -> State:
    return replace(state, phase="shift", seat=fact.seat, turn=fact.turn)


def _phase_began(state: State, fact: facts.PhaseBegan) -> State:
    return replace(state, phase=fact.phase, seat=fact.seat)


def _card_shifted(state: State, fact: facts.CardShifted) -> State:
    grid = list(state.grid)
    grid[fact.to] = grid[fact.cell]
    grid[fact.cell] = None
    kitty = fact.to if fact.with_kitty else state.kitty
    return replace(state, grid=tuple(grid), gap=fact.cell, kitty=kitty, last_shifted=fact.to)


def _card_revealed(state: State, fact: facts.CardRevealed) -> State:
    return replace(state, grid=state.grid_with(fact.cell, Card(fact.card, known=True, face_up=True)))


def _card_peeked(state: State, fact: facts.CardPeeked) -> State:
    return replace(state, grid=state.grid_with(fact.cell, Card(fact.card, known=True)))


def _movement_forecast(state: State, fact: facts.MovementForecast) -> State:
    return replace(state, movement_unknown=0)


def _turn_lost(state: State, fact: facts.TurnLost) -> State:
    return replace(state, turn=fact.turn)


def _kitty_walked(state: State, fact: facts.KittyWalked) -> State:
    movement = (*state.movement[1:], fact.direction)
    unknown = state.movement_unknown if fact.foreseen else state.movement_unknown - 1
    return replace(state, kitty=fact.to, movement=movement, movement_unknown=unknown)


def _kitty_moved(state: State, fact: facts.KittyMoved) -> State:
    return replace(state, kitty=fact.to)


def _kitty_pounced(state: State, fact: facts.KittyPounced) -> State:
    grid = state.grid
    if fact.card is not None:
        grid = state.grid_with(fact.cell, Card(fact.card, known=True, face_up=True))
    if fact.caught:
        return replace(state, grid=grid, catches=state.catches + 1)
    return replace(state, grid=grid, escapes=state.escapes + 1)


def _game_ended(state: State, fact: facts.GameEnded) -> State:
    return replace(state, phase="over", result=fact.result)


def _unchanged(state: State, fact: Fact) -> State:
    return state


# A table is several times quicker than `match`, which tries each class in turn.
_CHANGES: Mapping[type, Callable[[State, Any], State]] = {
    facts.GameBegan: _game_began,
    facts.FieldNamed: _field_named,
    facts.FieldDrawn: _field_drawn,
    facts.GridLaidOut: _grid_laid_out,
    facts.MovementShuffled: _movement_shuffled,
    facts.TurnBegan: _turn_began,
    facts.PhaseBegan: _phase_began,
    facts.CardShifted: _card_shifted,
    facts.CardRevealed: _card_revealed,
    facts.CardPeeked: _card_peeked,
    facts.MovementForecast: _movement_forecast,
    facts.TurnLost: _turn_lost,
    facts.KittyNapped: _unchanged,
    facts.KittyWalked: _kitty_walked,
    facts.KittyMoved: _kitty_moved,
    facts.SeatPassed: _unchanged,
    facts.KittyPounced: _kitty_pounced,
    facts.GameEnded: _game_ended,
}
