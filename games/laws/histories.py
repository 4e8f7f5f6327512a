"""Games played without a server, kept position by position."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple, Self

import msgspec

from games.engine.chance import SeededChance
from games.engine.editions import Edition
from games.engine.rules import AnyRules, Step
from games.engine.steps import advance, begin
from games.engine.strict import convert

LONGEST_GAME = 10_000
"""Random play is broken off after so many moves."""


class Redraw(NamedTuple):
    """A move's draw of this number, counted from 0, falls so many places further on in its pile."""

    draw: int
    places: int


class _Draws:
    def __init__(self, seed: str, move: int, redraw: Redraw | None = None) -> None:
        self._chance = SeededChance(seed, move)
        self._redraw = redraw
        self.sizes: list[int] = []

    def pick(self, pile: str, size: int) -> int:
        places = self._redraw.places if self._redraw and self._redraw.draw == len(self.sizes) else 0
        self.sizes.append(size)
        return (self._chance.pick(pile, size) + places) % size


@dataclass
class Node:
    """The state after `move` actions. `seat` made the last, `action`, and `new` are its facts."""

    move: int
    seat: int | None
    action: Any
    state: Any
    stored: bytes
    """The state as it was when it was made."""
    new: list[Any]
    piles: list[int]
    """The size of the pile at each of the move's draws."""
    before: "Node | None" = field(repr=False, compare=False)

    @property
    def drew(self) -> bool:
        return bool(self.piles)

    @property
    def facts(self) -> list[Any]:
        """All so far."""
        moves, position = [self.new], self
        while position.before:
            position = position.before
            moves.append(position.new)
        return [fact for new in reversed(moves) for fact in new]


class History:
    def __init__(
        self, edition: Edition, seats: int, options: dict[str, Any], seed: str, rules: AnyRules | None = None
    ) -> None:
        self.edition, self.game, self.seats, self.seed = edition, edition.game, seats, seed
        self.rules = rules or self.game.rules(edition.cards, self.game.rules_version)
        self.options = convert(options, self.game.options_type)
        self.rules.check_options(self.options)
        self.positions: list[Node] = []
        self._set_up()

    @property
    def last(self) -> Node:
        return self.positions[-1]

    @property
    def initial(self) -> Any:
        return self.rules.initial(self.seats, self.options)

    @property
    def viewers(self) -> list[int | None]:
        return [None, *range(self.seats)]

    def play(self, action: Any, redraw: Redraw | None = None) -> None:
        """Make an action that is known to be legal."""
        draws, state = _Draws(self.seed, len(self.positions), redraw), self.last.state
        self._add(self.rules.active(state), action, advance(self.rules, state, action, draws), draws)

    def play_out(self, pick: Callable[[Sequence[Any]], Any]) -> Self:
        """Play to the end with `pick`, a function of the legal actions."""
        while self.rules.active(self.last.state) is not None and self.last.move < LONGEST_GAME:
            if not (legal := self.rules.legal_actions(self.last.state)):
                break
            self.play(pick(legal))
        return self

    def play_at_random(self) -> Self:
        """Each type of action is as likely as any other, so that long lists do not crowd out the rest."""
        rng = Random(self.seed)

        def pick(legal: Sequence[Any]) -> Any:
            kind = rng.choice(list(dict.fromkeys(map(type, legal))))
            return rng.choice([action for action in legal if type(action) is kind])

        return self.play_out(pick)

    def branch(self, move: int, action: Any, redraw: Redraw | None = None) -> Self:
        """The same game up to a move, which is made with this action and redraw. Move 0 is the set-up."""
        other = copy(self)
        other.positions = self.positions[:move]
        if move:
            other.play(action, redraw)
        else:
            other._set_up(redraw)
        return other

    def where(self, position: Node) -> str:
        return f"{self.seats} seats, edition {self.edition.id}, seed {self.seed!r}, move {position.move}"

    def _set_up(self, redraw: Redraw | None = None) -> None:
        draws = _Draws(self.seed, 0, redraw)
        self._add(None, None, begin(self.rules, self.seats, self.options, draws), draws)

    def _add(self, seat: int | None, action: Any, step: Step[Any, Any], draws: _Draws) -> None:
        move, stored = len(self.positions), msgspec.msgpack.encode(step.state)
        before = self.last if move else None
        self.positions.append(Node(move, seat, action, step.state, stored, step.facts, draws.sizes, before))
