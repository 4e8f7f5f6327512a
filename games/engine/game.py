"""A game as the catalog lists it, and what its computer players are told."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, Literal, TypeAlias

from games.engine.rules import Action, AnyRules, Fact, Rules, View

Level: TypeAlias = Literal["easy", "medium", "hard"]
LEVELS: tuple[Level, ...] = ("easy", "medium", "hard")


@dataclass(frozen=True, slots=True)
class Situation(Generic[Action, Fact, View]):
    """All that a computer player knows when it decides. It never holds a true state."""

    rules: Rules[Any, Action, Fact, View]
    seat: int
    view: View
    legal: Sequence[Action]
    seen: Callable[[], Sequence[Fact]]
    """The facts in force so far, redacted for the seat. On the server, calling it reads the log."""
    rng: Random


@dataclass(frozen=True, eq=False)
class Game:
    id: str
    name: str
    summary: str
    min_seats: int
    max_seats: int
    competitive: bool
    rules_version: int
    """The version that new matches get. `rules` serves every version from 1 up to it."""

    # msgspec types; actions and facts are unions tagged by "type".
    edition_type: Any
    options_type: Any
    state_type: Any
    action_type: Any
    fact_type: Any
    view_type: Any

    check_edition: Callable[[Any], None]
    """Raises `Invalid` for a well-typed edition with which the game could not be played."""
    rules: Callable[[Any, int], AnyRules]
    """The rules for an edition at a rules version."""
    players: Mapping[Level, Callable[[Situation[Any, Any, Any]], Any]]
    appraise: Callable[[Situation[Any, Any, Any]], Sequence[tuple[Any, float]]]
    """Every legal action with its value to the medium player, best first."""
