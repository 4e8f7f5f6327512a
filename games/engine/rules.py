"""The protocol that a game's rules follow."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Generic, Literal, TypeAlias, TypeVar, cast

from msgspec import Struct

from games.engine.breakdown import Breakdown, Finish
from games.engine.chance import Chance
from games.engine.texts import CardText, Label, spell_action, spell_fact, spell_view

State = TypeVar("State")
Action = TypeVar("Action")
Fact = TypeVar("Fact")
View = TypeVar("View")

Viewer: TypeAlias = int | Literal["all"] | None
"""A seat, `"all"` for a viewer from whom nothing is hidden, or None for a spectator."""


class Result(Struct, frozen=True):
    scores: tuple[int, ...]
    ranks: tuple[int, ...]
    winners: tuple[int, ...]


class Step(Generic[State, Fact]):
    """One move being resolved. Rules change `state` only by emitting facts."""

    __slots__ = ("_evolve", "chance", "facts", "state")

    def __init__(self, evolve: Callable[[State, Fact], State], state: State, chance: Chance) -> None:
        self._evolve = evolve
        self.state = state
        self.chance = chance
        self.facts: list[Fact] = []

    def emit(self, fact: Fact) -> None:
        self.facts.append(fact)
        self.state = self._evolve(self.state, fact)


class Rules(ABC, Generic[State, Action, Fact, View]):
    """A game's rules at one rules version, with one edition's cards. Holds no match's state.

    The methods that are not abstract suit a game with no secrets.
    """

    def __init__(self, edition: Any = None, version: int = 1) -> None:
        """A game with card data, or with more than one rules version, keeps them here."""

    def check_options(self, options: Any) -> None:
        """Raise `Invalid` if these well-typed options do not fit the edition."""

    @abstractmethod
    def initial(self, seats: int, options: Any) -> State:
        """The components in the box, before any fact."""

    def set_up(self, step: Step[State, Fact]) -> None:
        """Emit the facts that lead from `initial` to the first decision."""

    @abstractmethod
    def legal_actions(self, state: State) -> Sequence[Action]:
        """Every action open to the active seat, each once. The only judge of legality."""

    @abstractmethod
    def decide(self, step: Step[State, Fact], action: Action) -> None:
        """Emit what comes of a legal action, up to the next decision or the end."""

    @abstractmethod
    def evolve(self, state: State, fact: Fact) -> State:
        """Apply one fact. Draws nothing and judges nothing, so stored matches outlive rule changes."""

    @abstractmethod
    def active(self, state: State) -> int | None:
        """The seat that decides now, or None once the game is over."""

    @abstractmethod
    def result(self, state: State) -> Result | None:
        """The result that the facts declared, or None while the game goes on."""

    def view(self, state: State, viewer: Viewer) -> View:
        """What the viewer may know of the state."""
        return cast(View, state)

    def redact(self, fact: Fact, viewer: Viewer) -> Fact:
        """The fact with null for each value that the viewer may not know."""
        return fact

    def reveals(self, fact: Fact) -> bool:
        """Whether the fact showed someone a hidden card, so that its action cannot be undone."""
        return True

    def describe(self, fact: Fact, names: Sequence[str]) -> str:
        """A redacted fact as a sentence, given each seat's name. Empty for mere book-keeping."""
        return spell_fact(fact, names)

    def determinize(self, view: View, seen: Sequence[Fact], rng: Random) -> State:
        """Invent a state that fits a view and the redacted facts that led to it."""
        return cast(State, view)

    def canonical(self, action: Action) -> Action:
        """The action as `legal_actions` would spell it: with its lists sorted."""
        return action

    def redact_action(self, action: Action, seat: int, viewer: Viewer) -> Action:
        """The action that `seat` made, with null for each value that the viewer may not know."""
        return action

    def is_out(self, state: State, seat: int) -> bool:
        """Whether the seat is eliminated: it will never act again, and does not win because others leave."""
        return False

    def safe_action(self, view: View, legal: Sequence[Action]) -> Action | None:
        """The one of `legal` to play for a seat whose time ran out. With None, the easy AI decides."""
        return None

    def breakdown(self, finish: Finish) -> Breakdown | None:
        """The game's own figures for a player's statistics, from one seat of a finished match."""
        return None

    # The rest put the game into words. They are given a view, so they can betray no secret.

    def label_action(self, view: View, action: Action) -> Label:
        """A legal action of the seat to act, from a view that shows that seat. No two texts are alike."""
        return Label(spell_action(action))

    def prompt_text(self, view: View, seat: int, names: Sequence[str]) -> str:
        """What is being asked of `seat`, the one to act, as a sentence that names it."""
        return f"{names[seat]} is to act."

    def summary_text(self, view: View, names: Sequence[str]) -> str:
        """The position as plain text, enough to play from."""
        return spell_view(view)

    def progress_text(self, view: View) -> str:
        """A few words for a list of matches, such as the round and the scores."""
        return ""

    def card_texts(self) -> Sequence[CardText]:
        """The edition's cards and other pieces."""
        return ()


AnyRules: TypeAlias = Rules[Any, Any, Any, Any]
