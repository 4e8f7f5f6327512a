"""Where draws come from. A pile is a sorted tuple, so a draw is an index into it."""

import hashlib
import hmac
from random import Random
from typing import Protocol


class Chance(Protocol):
    def pick(self, pile: str, size: int) -> int:
        """The index of the item to take from the named pile, which holds `size` > 0 sorted items."""


def keyed_number(seed: str, message: str) -> int:
    """HMAC-SHA256 of the message under the seed, as one big-endian integer."""
    return int.from_bytes(hmac.digest(seed.encode(), message.encode(), "sha256"))


def commitment(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


class SeededChance:
    """The verifiable draws of one move. Move 0 is the set-up."""

    __slots__ = ("_drawn", "_move", "_seed")

    def __init__(self, seed: str, move: int) -> None:
        self._seed = seed
        self._move = move
        self._drawn: dict[str, int] = {}

    def pick(self, pile: str, size: int) -> int:
        count = self._drawn.get(pile, 0)
        self._drawn[pile] = count + 1
        return keyed_number(self._seed, f"{self._move}:{pile}:{count}") % size

    @property
    def drew(self) -> bool:
        return bool(self._drawn)


class RandomChance:
    """Quick draws for imagined games."""

    __slots__ = ("_random",)

    def __init__(self, rng: Random) -> None:
        self._random = rng.random

    def pick(self, pile: str, size: int) -> int:
        return int(self._random() * size)
