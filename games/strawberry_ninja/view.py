"""What a viewer may know. Every seat and spectator knows the same."""

from typing import Annotated, assert_never

from msgspec import Meta, Struct

from games.engine.rules import Viewer
from games.strawberry_ninja import facts
from games.strawberry_ninja.cards import CardId
from games.strawberry_ninja.facts import Fact, Phase, Seat, Turn
from games.strawberry_ninja.grid import Cell, Direction
from games.strawberry_ninja.state import State


class GridCard(Struct, frozen=True, gc=False):
    """A card in the grid. `card` is null unless it is face up or was peeked at."""

    card: CardId | None
    face_up: bool


class View(Struct, frozen=True):
    """A game of Strawberry Ninja as a viewer may know it. A hidden value is null."""

    phase: Phase
    active: Seat | None
    turn: Turn
    last_turn: Turn
    catches: Annotated[int, Meta(ge=0, le=2)]
    escapes: Annotated[int, Meta(ge=0, le=2)]
    field: tuple[CardId, ...] | None
    grid: Annotated[
        tuple[GridCard | None, ...],
        Meta(min_length=12, max_length=12, description="By cell, with null for the gap."),
    ]
    kitty: Cell | None
    last_shifted: Cell | None
    movement: Annotated[tuple[Direction | None, ...], Meta(max_length=4, description="Top first.")]


_UNKNOWN = GridCard(None, face_up=False)


def view(state: State, viewer: Viewer) -> View:
    over = state.phase == "over"
    sees_all = over or viewer == "all"
    unknown = 0 if sees_all else state.movement_unknown
    return View(
        phase=state.phase,
        active=None if over else state.seat,
        turn=state.turn,
        last_turn=state.last_turn,
        catches=state.catches,
        escapes=state.escapes,
        field=state.field if sees_all or state.field_named else None,
        grid=tuple(
            None if card is None else GridCard(card.id, card.face_up) if sees_all or card.known else _UNKNOWN
            for card in state.grid
        ),
        kitty=state.kitty if state.turn else None,
        last_shifted=state.last_shifted,
        movement=(None,) * unknown + state.movement[unknown:],
    )


def redact(fact: Fact, viewer: Viewer) -> Fact:
    if viewer == "all":
        return fact
    match fact:
        case (
            facts.PhaseBegan()
            | facts.CardShifted()
            | facts.TurnBegan()
            | facts.KittyWalked()
            | facts.CardRevealed()
            | facts.SeatPassed()
            | facts.CardPeeked()
            | facts.KittyMoved()
            | facts.MovementForecast()
            | facts.TurnLost()
            | facts.KittyNapped()
            | facts.KittyPounced()
            | facts.GameBegan()
            | facts.FieldNamed()
            | facts.GameEnded()
        ):
            return fact
        case facts.FieldDrawn():
            return facts.FieldDrawn(cards=None)
        case facts.GridLaidOut():
            return facts.GridLaidOut(fact.seat, fact.gap, fact.kitty, cards=None)
        case facts.MovementShuffled():
            return facts.MovementShuffled(order=None)
        case _:
            assert_never(fact)


_REVEALING = (
    facts.FieldDrawn,
    facts.GridLaidOut,
    facts.MovementShuffled,
    facts.CardRevealed,
    facts.CardPeeked,
    facts.MovementForecast,
    facts.KittyPounced,
)


def reveals(fact: Fact) -> bool:
    return not fact.foreseen if isinstance(fact, facts.KittyWalked) else isinstance(fact, _REVEALING)
