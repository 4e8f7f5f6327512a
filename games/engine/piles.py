"""Multisets kept sorted, so that no order can hold a secret or a future draw."""

from bisect import bisect
from collections.abc import Iterable, Mapping
from typing import Generic, TypeVar

Item = TypeVar("Item", bound=int | str)


def of_copies(copies: Mapping[Item, int]) -> tuple[Item, ...]:
    return tuple(item for item in sorted(copies) for _ in range(copies[item]))


def plus(pile: tuple[Item, ...], item: Item) -> tuple[Item, ...]:
    return tuple(sorted((*pile, item)))


def plus_all(pile: tuple[Item, ...], items: Iterable[Item]) -> tuple[Item, ...]:
    return tuple(sorted((*pile, *items)))


def minus(pile: tuple[Item, ...], item: Item) -> tuple[Item, ...]:
    index = pile.index(item)
    return pile[:index] + pile[index + 1 :]


def minus_all(pile: tuple[Item, ...], items: Iterable[Item]) -> tuple[Item, ...]:
    rest = list(pile)
    for item in items:
        rest.remove(item)
    return tuple(rest)


class Deck(Generic[Item]):
    """Packs the large piles of one deck as sorted bytes, each the rank of a card's id in the deck.

    A packed pile sorts as its ids do, is a tenth of their size when stored, and is quick to copy.
    """

    MAX_KINDS = 256

    __slots__ = ("_codes", "full", "kinds")

    def __init__(self, copies: Mapping[Item, int]) -> None:
        self.kinds = tuple(sorted(copies))
        self._codes = {kind: bytes([rank]) for rank, kind in enumerate(self.kinds)}
        self.full = b"".join(self._codes[kind] * copies[kind] for kind in self.kinds)

    def unpack(self, pile: bytes) -> tuple[Item, ...]:
        kinds = self.kinds
        return tuple([kinds[rank] for rank in pile])

    def plus(self, pile: bytes, items: Iterable[Item]) -> bytes:
        for item in items:
            code = self._codes[item]
            index = bisect(pile, code[0])
            pile = pile[:index] + code + pile[index:]
        return pile

    def minus(self, pile: bytes, items: Iterable[Item]) -> bytes:
        for item in items:
            pile = pile.replace(self._codes[item], b"", 1)
        return pile
