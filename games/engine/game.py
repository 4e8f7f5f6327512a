"""A game as the catalog lists it, and what its computer players are told."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from random import Random
from typing import Any, Generic, Literal, TypeAlias

from msgspec import Struct

from games.engine.review import AnyReviewEngine
from games.engine.rules import Action, AnyRules, Fact, Rules, View

Level: TypeAlias = Literal["easy", "medium", "hard", "expert"]
LEVELS: tuple[Level, ...] = ("easy", "medium", "hard", "expert")
"""Every game has the first three, and some list `expert` in their `players`."""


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


class NoEdition(Struct, frozen=True, forbid_unknown_fields=True):
    """The game has no card data."""


class NoOptions(Struct, frozen=True, forbid_unknown_fields=True):
    """The game has no options."""


def accept_edition(edition: Any) -> None:
    """Every well-typed edition can be played."""


def no_appraisal(known: Situation[Any, Any, Any]) -> Sequence[tuple[Any, float]]:
    return [(action, 0.0) for action in known.legal]


# The fields' order is public, so those that a game must give stand after some that it need not.
@dataclass(frozen=True, eq=False)
class Game:
    """Needs an id, a name, its rules, and the types of its state, actions and facts."""

    id: str
    name: str
    _: KW_ONLY
    summary: str = ""
    min_seats: int = 2
    max_seats: int = 2
    competitive: bool = True
    rules_version: int = 1
    """The version that new matches get. `rules` serves every version from 1 up to it."""

    # msgspec types; actions and facts are structs tagged by "type", or unions of such.
    edition_type: Any = NoEdition
    options_type: Any = NoOptions
    state_type: Any
    action_type: Any
    fact_type: Any
    view_type: Any = None
    """By default the state's type."""

    check_edition: Callable[[Any], None] = accept_edition
    """Raises `Invalid` for a well-typed edition with which the game could not be played."""
    rules: Callable[[Any, int], AnyRules]
    """The rules for an edition at a rules version."""
    players: Mapping[Level, Callable[[Situation[Any, Any, Any]], Any]] = field(default_factory=dict)
    """The catalog adds a player that knows no game for each of easy, medium and hard that is missing."""
    level_ratings: Mapping[Level, int] = field(default_factory=dict)
    """The ratings at which levels stand on the ladder for good. Any other level is rated like a player."""
    appraise: Callable[[Situation[Any, Any, Any]], Sequence[tuple[Any, float]]] = no_appraisal
    """Every legal action with its value to the medium player, best first. The catalog has a default."""

    editions: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """The card data that ships with the game, by id. By default `standard-1` is `edition_type()`."""
    upcasts: Sequence[Callable[[str, dict[str, Any]], dict[str, Any]]] = ()
    """For each former shape of its events, oldest first: from an event's type and body to the next body."""
    training_layout: Callable[[Any], Any] | None = None
    """From an edition to its `games.training.features.Layout`."""
    board: Path | None = None
    """A folder with a `game.js` for the web client, which otherwise shows the summary and the labels."""
    rules_text: str = ""
    """The rules for a player, as Markdown. Without them a player is shown the name and the summary."""
    review_engine: Callable[[Any, int], AnyReviewEngine] | None = None
    """Makes the engine for the rules and a number of seats. Without one, reviews go by `appraise`."""

    def __post_init__(self) -> None:
        if self.view_type is None:
            object.__setattr__(self, "view_type", self.state_type)
