"""The course of a game: the set-up, then each step of a hunt in the rulebook's order."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias, TypeVar

from games.engine.chance import Chance
from games.engine.piles import of_copies, plus
from games.engine.rules import Result, Step
from games.strawberry_ninja import facts
from games.strawberry_ninja.actions import Action, LayOut, MoveKitty, Pass, Peek, Pounce, Shift
from games.strawberry_ninja.cards import FIELD_SIZE, NINJA, Cards, Effect
from games.strawberry_ninja.facts import Fact, Phase
from games.strawberry_ninja.grid import ADJACENT, CELLS, DIRECTIONS, WALKS
from games.strawberry_ninja.state import State

GameStep: TypeAlias = Step[State, Fact]
Item = TypeVar("Item")

HUNTS_TO_END = 2

# Actions are immutable, so each list that depends only on a cell or two is built once.
PASS = Pass()
POUNCE = Pounce()
_LAY_OUTS = tuple(LayOut(gap, kitty) for gap in CELLS for kitty in CELLS if gap != kitty)
_SHIFTS = tuple(tuple(map(Shift, cells)) for cells in ADJACENT)
_SHIFTS_BUT: tuple[Mapping[int | None, tuple[Shift, ...]], ...] = tuple(
    {last: tuple(Shift(cell) for cell in cells if cell != last) for last in cells} for cells in ADJACENT
)
_LURES: tuple[tuple[Action, ...], ...] = tuple((*map(MoveKitty, cells), PASS) for cells in ADJACENT)


class Hunt:
    """What may be done in each phase and what comes of it, with one edition's cards."""

    def __init__(self, cards: Cards) -> None:
        self.box = of_copies({card: entry.copies for card, entry in cards.field.items()})
        self.effects: dict[str, Effect] = {card: entry.effect for card, entry in cards.field.items()}
        self.effects[NINJA] = "none"
        self._resolvers: Mapping[Phase, Callable[[GameStep, Any], None]] = {
            "lay_out": self._lay_out,
            "shift": self._first_shift,
            "shift_again": self._second_shift,
            "peek": self._peek,
            "lure": self._lure,
            "extra_shift": self._extra_shift,
            "tunnel": self._tunnel,
            "pounce": self._pounce,
        }

    def set_up(self, step: GameStep) -> None:
        state = step.state
        step.emit(facts.GameBegan(state.seats, state.last_turn))
        if state.field_named:
            step.emit(facts.FieldNamed(state.field))
        else:
            step.emit(facts.FieldDrawn(tuple(sorted(_draw(step.chance, "field", self.box, FIELD_SIZE)))))
        step.emit(facts.PhaseBegan(0, "lay_out"))

    def legal_actions(self, state: State) -> Sequence[Action]:
        match state.phase:
            case "shift":
                return _SHIFTS[state.gap]
            case "shift_again":
                return _SHIFTS_BUT[state.gap][state.last_shifted]
            case "pounce":
                return (POUNCE,) if state.turn == state.last_turn else (POUNCE, PASS)
            case "lay_out":
                return _LAY_OUTS
            case "peek":
                return tuple(map(Peek, self._peekable(state)))
            case "lure":
                return _LURES[state.kitty]
            case "extra_shift":
                return (*_SHIFTS_BUT[state.gap][state.last_shifted], PASS)
            case "tunnel":
                return (*map(MoveKitty, self._other_tunnels(state)), PASS)
            case "over":
                return ()

    def decide(self, step: GameStep, action: Action) -> None:
        self._resolvers[step.state.phase](step, action)

    def _lay_out(self, step: GameStep, action: LayOut) -> None:
        seat = step.state.seat
        cards = _draw(step.chance, "grid", plus(step.state.field, NINJA), FIELD_SIZE + 1)
        step.emit(facts.GridLaidOut(seat, action.gap, action.kitty, cards))
        _shuffle_movement(step)
        step.emit(facts.TurnBegan(seat, 1))

    def _first_shift(self, step: GameStep, action: Shift) -> None:
        _shift(step, action.cell)
        step.emit(facts.PhaseBegan(step.state.seat, "shift_again"))

    def _second_shift(self, step: GameStep, action: Shift) -> None:
        card, cell = step.state.card(action.cell), step.state.gap
        _shift(step, action.cell)
        if card.face_up:
            self._walk(step)
        else:
            step.emit(facts.CardRevealed(cell, card.id))
            self._resolve(step, self.effects[card.id])

    def _resolve(self, step: GameStep, effect: Effect) -> None:
        """Kitty walks next, unless the effect asks for a decision or lets her sleep."""
        state = step.state
        match effect:
            case "none" | "tunnel":
                pass
            case "peek_adjacent" | "peek_any":
                if self._peekable(state):
                    return step.emit(facts.PhaseBegan(state.seat, "peek"))
            case "lure" | "extra_shift":
                return step.emit(facts.PhaseBegan(state.seat, effect))
            case "forecast":
                step.emit(facts.MovementForecast(state.movement))
            case "reshuffle":
                _shuffle_movement(step)
            case "nap":
                step.emit(facts.KittyNapped())
                return self._offer_tunnel(step)
            case "lose_turn":
                if state.turn < state.last_turn:
                    step.emit(facts.TurnLost(state.turn + 1))
        return self._walk(step)

    def _peekable(self, state: State) -> list[int]:
        assert state.last_shifted is not None
        anywhere = self.effects[state.card(state.last_shifted).id] == "peek_any"
        cells = CELLS if anywhere else ADJACENT[state.last_shifted]
        return [cell for cell in cells if (card := state.grid[cell]) and not card.known]

    def _peek(self, step: GameStep, action: Peek) -> None:
        step.emit(facts.CardPeeked(step.state.seat, action.cell, step.state.card(action.cell).id))
        self._walk(step)

    def _lure(self, step: GameStep, action: MoveKitty | Pass) -> None:
        state = step.state
        if isinstance(action, Pass):
            step.emit(facts.SeatPassed(state.seat, "lure"))
        else:
            step.emit(facts.KittyMoved(state.seat, state.kitty, action.cell, "lure"))
        self._walk(step)

    def _extra_shift(self, step: GameStep, action: Shift | Pass) -> None:
        if isinstance(action, Pass):
            step.emit(facts.SeatPassed(step.state.seat, "extra_shift"))
        else:
            _shift(step, action.cell)
        self._walk(step)

    def _walk(self, step: GameStep) -> None:
        state = step.state
        direction = state.movement[0]
        to = WALKS[direction][state.kitty]
        step.emit(facts.KittyWalked(direction, state.kitty, to, not state.movement_unknown))
        self._offer_tunnel(step)

    def _offer_tunnel(self, step: GameStep) -> None:
        state = step.state
        card = state.grid[state.kitty]
        if card and card.face_up and self.effects[card.id] == "tunnel" and self._other_tunnels(state):
            step.emit(facts.PhaseBegan(state.seat, "tunnel"))
        else:
            _offer_pounce(step)

    def _other_tunnels(self, state: State) -> list[int]:
        return [
            cell
            for cell, card in enumerate(state.grid)
            if card and card.face_up and cell != state.kitty and self.effects[card.id] == "tunnel"
        ]

    def _tunnel(self, step: GameStep, action: MoveKitty | Pass) -> None:
        state = step.state
        if isinstance(action, Pass):
            step.emit(facts.SeatPassed(state.seat, "tunnel"))
        else:
            step.emit(facts.KittyMoved(state.seat, state.kitty, action.cell, "tunnel"))
        _offer_pounce(step)

    def _pounce(self, step: GameStep, action: Pounce | Pass) -> None:
        state = step.state
        if isinstance(action, Pass):
            step.emit(facts.SeatPassed(state.seat, "pounce"))
            _next_turn(step)
        else:
            under = state.grid[state.kitty]
            card = under.id if under else None
            step.emit(facts.KittyPounced(state.seat, state.kitty, card, card == NINJA))
            _end_hunt(step)


def _draw(chance: Chance, name: str, pile: Sequence[Item], count: int) -> tuple[Item, ...]:
    take, pick = list(pile).pop, chance.pick
    return tuple([take(pick(name, size)) for size in range(len(pile), len(pile) - count, -1)])


def _shuffle_movement(step: GameStep) -> None:
    step.emit(facts.MovementShuffled(_draw(step.chance, "movement", DIRECTIONS, len(DIRECTIONS))))


def _shift(step: GameStep, cell: int) -> None:
    state = step.state
    step.emit(facts.CardShifted(state.seat, cell, state.gap, state.kitty == cell))


def _offer_pounce(step: GameStep) -> None:
    state = step.state
    if state.kitty == state.gap and state.turn < state.last_turn:
        _next_turn(step)
    else:
        step.emit(facts.PhaseBegan(state.seat, "pounce"))


def _next_turn(step: GameStep) -> None:
    state = step.state
    step.emit(facts.TurnBegan((state.seat + 1) % state.seats, state.turn + 1))


def _end_hunt(step: GameStep) -> None:
    state = step.state
    if state.catches < HUNTS_TO_END and state.escapes < HUNTS_TO_END:
        step.emit(facts.PhaseBegan((state.seat + 1) % state.seats, "lay_out"))
    else:
        winners = tuple(range(state.seats)) if state.catches == HUNTS_TO_END else ()
        step.emit(facts.GameEnded(Result((state.catches,) * state.seats, (1,) * state.seats, winners)))
