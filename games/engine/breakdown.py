"""What a game adds to a player's statistics."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from msgspec import Struct


class Finish(NamedTuple):
    """How a match finished for one seat."""

    seat: int
    state: Any
    facts: Sequence[Any]
    """All that are in force, unredacted."""
    won: bool
    played_out: bool
    """Whether the game reached its end with this seat's player still in it."""


class Breakdown(Struct, frozen=True):
    """Figures of one seat in one match. Statistics give each part's mean over the matches that have it."""

    title: str
    parts: Mapping[str, float]
    """By a name that a player can read."""
    rates: bool = False
    """Whether each part is 0 or 1, so that its mean is shown as a percentage."""
