"""Multisets kept as sorted tuples, so that no order can hold a secret or a future draw."""

from bisect import bisect
from collections.abc import Iterable, Mapping
from typing import TypeVar

Item = TypeVar("Item", int, str)


def of_copies(copies: Mapping[Item, int]) -> tuple[Item, ...]:
    return tuple(item for item in sorted(copies) for _ in range(copies[item]))


def plus(pile: tuple[Item, ...], item: Item) -> tuple[Item, ...]:
    index = bisect(pile, item)
    return (*pile[:index], item, *pile[index:])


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
