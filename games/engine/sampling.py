"""Draws for games that are only imagined: repeatable, and unrelated to any match's seed."""

from random import Random
from typing import Any

import msgspec


def rng_of(*values: Any) -> Random:
    """Random numbers that follow from these values and nothing else."""
    return Random(msgspec.msgpack.encode(values, order="deterministic"))


class SpreadChance:
    """The draws of several tries at one thing, spread evenly over each pile.

    Any one try is a fair draw. Together they give a mean with far less noise than independent ones.
    """

    def __init__(self, rng: Random, tries: int) -> None:
        self._rng = rng
        self._tries = tries
        self._spreads: dict[tuple[str, int], list[float]] = {}
        self._drawn: dict[str, int] = {}
        self._try = 0

    def next_try(self) -> None:
        self._try += 1
        self._drawn = {}

    def pick(self, pile: str, size: int) -> int:
        count = self._drawn.get(pile, 0)
        self._drawn[pile] = count + 1
        if (spread := self._spreads.get((pile, count))) is None:
            offset = self._rng.random()
            spread = self._spreads[pile, count] = [(n + offset) / self._tries for n in range(self._tries)]
            self._rng.shuffle(spread)
        return min(int(spread[self._try] * size), size - 1)

    @property
    def drew(self) -> bool:
        """Whether the present try has drawn anything."""
        return bool(self._drawn)
