"""Expectimax over what the team knows, on the real rules.

The search plays an edition of its own, in which a card is named for its effect. An unknown card is
a plain one until it is looked at; then each card that it could be is put in its place in turn.
"""

from collections.abc import Mapping
from math import inf
from typing import get_args

from msgspec.structs import replace

from games.engine.rules import Step
from games.strawberry_ninja.actions import Action, Peek, Pounce, Shift
from games.strawberry_ninja.cards import NINJA, Cards, Effect, FieldCard
from games.strawberry_ninja.facts import Fact, KittyWalked
from games.strawberry_ninja.grid import DIRECTIONS
from games.strawberry_ninja.hunt import Hunt
from games.strawberry_ninja.odds import Outlook
from games.strawberry_ninja.state import Card, State, evolve
from games.strawberry_ninja.view import GridCard, View

PLAIN_FIELD: Mapping[str, float] = {"none": 1.0}

_SOONER_IS_BETTER = 0.9999
_HUNT = Hunt(Cards({effect: FieldCard(effect) for effect in get_args(Effect)}))


class OutOfSteps(Exception):
    """The search has used up its budget."""


class _NthOrder:
    """A shuffle whose top card is the nth direction, so that four of them cover Kitty's next step."""

    def __init__(self, nth: int) -> None:
        self.nth = nth

    def pick(self, pile: str, size: int) -> int:
        return self.nth % size


_SHUFFLES = tuple(map(_NthOrder, range(len(DIRECTIONS))))


def imagine(view: View, effects: Mapping[str, Effect]) -> State:
    """The position of a hunt in progress, in the search's own edition."""
    assert view.kitty is not None
    known = [direction for direction in view.movement if direction]
    unknown = [direction for direction in DIRECTIONS if direction not in known]

    def renamed(card: GridCard) -> Card:
        if card.card is None:
            return Card("none")
        return Card(NINJA if card.card == NINJA else effects[card.card], known=True, face_up=card.face_up)

    return State(
        seats=1,
        last_turn=view.last_turn,
        phase=view.phase,
        turn=view.turn,
        grid=tuple(renamed(card) if card else None for card in view.grid),
        gap=view.grid.index(None),
        kitty=view.kitty,
        last_shifted=view.last_shifted,
        movement=(*unknown, *known),
        # The last card follows from the other three.
        movement_unknown=len(unknown) if len(unknown) > 1 else 0,
    )


class Search:
    """Values are chances to catch the Ninja in this hunt.

    `mix` is how likely an unknown field card is to have each effect. Turns up to `horizon` are
    played by the rules, and `lookahead` more on a plain field. A step of the `budget` is an action
    played or a plain position weighed.
    """

    def __init__(self, mix: Mapping[str, float], horizon: int, lookahead: int, budget: float = inf) -> None:
        self._mix = mix
        self._horizon = horizon
        self._lookahead = lookahead
        self._budget = budget
        self._outlook = Outlook()
        self._values: dict[tuple[object, ...], float] = {}
        self._advances = 0

    def value(self, state: State, action: Action) -> float:
        if isinstance(action, Pounce):
            places = hiding_places(state)
            return (places >> state.kitty & 1) / places.bit_count()
        if isinstance(action, Peek):
            # What a peeked card does can wait until it is turned up.
            return self._after_look(state, action, PLAIN_FIELD)
        if isinstance(action, Shift) and state.phase == "shift_again" and not state.card(action.cell).known:
            return self._after_look(state, action, self._mix)
        return self._after_walk(state, action)

    def _after_look(self, state: State, action: Peek | Shift, mix: Mapping[str, float]) -> float:
        """The mean over the cards that the action may find."""
        places = hiding_places(state)
        ninja = (places >> action.cell & 1) / places.bit_count()
        cards = {NINJA: ninja, **{effect: share * (1 - ninja) for effect, share in mix.items()}}
        return sum(
            share * self._after_walk(replace(state, grid=state.grid_with(action.cell, Card(card))), action)
            for card, share in cards.items()
            if share
        )

    def _after_walk(self, state: State, action: Action) -> float:
        """The mean over the steps that Kitty may take, if the action makes her walk blindly."""
        step = self._advance(state, action, 0)
        if not any(isinstance(fact, KittyWalked) and not fact.foreseen for fact in step.facts):
            return self._best(step.state)
        ways = step.state.movement_unknown + 1
        others = (self._advance(state, action, nth).state for nth in range(1, ways))
        return sum(map(self._best, (step.state, *others))) / ways

    def _advance(self, state: State, action: Action, nth: int) -> Step[State, Fact]:
        self._advances += 1
        if nth:
            top, known = state.movement[: state.movement_unknown], state.movement[state.movement_unknown :]
            state = replace(state, movement=top[nth:] + top[:nth] + known)
        step = Step(evolve, state, _SHUFFLES[nth])
        _HUNT.decide(step, action)
        return step

    def _best(self, state: State) -> float:
        if state.phase != "shift":
            return self._choose(state)
        if self._advances + len(self._outlook.chances) > self._budget:
            raise OutOfSteps
        places = hiding_places(state)
        if state.turn > self._horizon:
            turns = state.last_turn - state.turn + 1
            return self._outlook.chance(
                state.gap, state.kitty, places, state.movement, turns, self._lookahead
            )
        # Of a face-up card only a tunnel matters, so many ways lead to one position.
        cards = (card and (card.id == "tunnel" if card.face_up else card) for card in state.grid)
        key = (state.turn, state.kitty, places, state.movement, state.movement_unknown, *cards)
        if key not in self._values:
            self._values[key] = _SOONER_IS_BETTER * self._choose(state)
        return self._values[key]

    def _choose(self, state: State) -> float:
        return max([self.value(state, action) for action in _HUNT.legal_actions(state)])


def hiding_places(state: State) -> int:
    """The cells that may hold the Ninja, a bit for each."""
    places = 0
    for cell, card in enumerate(state.grid):
        if card is not None:
            if not card.known:
                places |= 1 << cell
            elif card.id == NINJA:
                return 1 << cell
    return places
