"""Spelling a view as numbers from 0 to 1."""

from array import array
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

remembered = lru_cache(maxsize=4096)
"""Little of a view changes in one step, so the built-in layouts keep the packed numbers of its parts."""


class Layout(Protocol):
    """One game's numbers, for one edition. Trained policies depend on their order, so keep it."""

    def actions(self) -> Iterable[Any]:
        """Every action that can ever be legal, and perhaps a few that cannot."""

    def features(self, view: Any, seat: int) -> Sequence[float] | NDArray[np.float32]:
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


def packed(*numbers: float) -> bytes:
    return array("f", numbers).tobytes()


def packing_one_hot(choices: Sequence[object]) -> Callable[[Hashable], bytes]:
    return remembered(lambda value: packed(*one_hot(value, choices)))


def packing_shares(most: Mapping[Any, int]) -> Callable[[Hashable], bytes]:
    return remembered(lambda items: packed(*shares(items, most)))


def vector(parts: Iterable[bytes]) -> NDArray[np.float32]:
    return np.frombuffer(bytearray().join(parts), np.float32)
