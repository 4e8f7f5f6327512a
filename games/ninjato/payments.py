"""Which treasures pay a cost, and the honor that they bring."""

from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import combinations, product
from typing import TypeAlias

from games.ninjato.components import WORTH, Slot, Treasure

Cost: TypeAlias = tuple[Slot, ...]
Treasures: TypeAlias = tuple[Treasure, ...]

_KINDS: Treasures = ("fan", "scroll", "vase", "jade")


@cache
def honors(cost: Cost) -> Mapping[Treasures, int]:
    """Every payment of a cost, sorted, with the best honor that it can stand for."""
    best: dict[Treasures, int] = {}
    for same in _KINDS if "same" in cost else _KINDS[:1]:
        choices = [_KINDS if slot == "any" else (same if slot == "same" else slot,) for slot in cost]
        for kinds in sorted({tuple(sorted(kinds)) for kinds in product(*choices)}):
            honor = sum(WORTH[kind] for kind in kinds)
            for pay in _with_gold(kinds):
                best[pay] = max(honor, best.get(pay, 0))
    return dict(sorted(best.items()))


def _with_gold(kinds: Treasures) -> list[Treasures]:
    gold: Treasures = ("gold",)
    return [
        tuple(sorted(kept + gold * (len(kinds) - count)))
        for count in range(len(kinds) + 1)
        for kept in combinations(kinds, count)
    ]


@lru_cache(maxsize=16_384)
def affordable(cost: Cost, treasures: Treasures) -> tuple[Treasures, ...]:
    """The payments of a cost that these treasures can make."""
    handfuls = _handfuls(treasures, len(cost))
    return tuple([pay for pay in honors(cost) if pay in handfuls])


@lru_cache(maxsize=2048)
def _handfuls(treasures: Treasures, size: int) -> frozenset[Treasures]:
    # More than `size` of one kind add nothing, and leaving them out keeps a hoard quick.
    useful = [kind for index, kind in enumerate(treasures) if index < size or treasures[index - size] != kind]
    return frozenset(combinations(useful, size))
