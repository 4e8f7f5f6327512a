"""Spelling a view as numbers from 0 to 1."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Protocol


class Layout(Protocol):
    """One game's numbers, for one edition. Trained policies depend on their order, so keep it."""

    def actions(self) -> Iterable[Any]:
        """Every action that can ever be legal, and perhaps a few that cannot."""

    def features(self, view: Any, seat: int) -> list[float]:
        """The seat's view, always at the same length."""


def one_hot(value: object, choices: Iterable[object]) -> list[float]:
    """All zeros for a value that is hidden or absent."""
    return [float(value == choice) for choice in choices]


def share(count: int, most: int) -> float:
    return min(1.0, count / most) if most else 0.0


def shares(items: Sequence[object] | None, most: Mapping[Any, int]) -> list[float]:
    """How many of each kind the items hold, as a share of the most that they could."""
    if not items:
        return [0.0] * len(most)
    return [share(items.count(kind), count) for kind, count in most.items()]
