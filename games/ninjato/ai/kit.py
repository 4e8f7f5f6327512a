"""The cards and tiles that a raider fights with, and the thriftiest ways to win with them."""

from functools import lru_cache

from msgspec import Struct

from games.engine.piles import minus, minus_all, plus
from games.ninjato.attacks import SIGN, USABLE, Technique, leads, techniques
from games.ninjato.components import KICKER, Approach, Card, Effect
from games.ninjato.raid_skills import OTHER_APPROACH

# Tiles come back each round and cards do not, so a tile is the cheaper thing to use.
_TILE_COSTS: dict[Effect, float] = {
    "phantom": 0.75,
    "set_six": 0.6,
    "set_zero": 0.6,
    "switch": 0.5,
    "plus_two": 0.4,
    "minus_two": 0.4,
    "nudge": 0.3,
    "swap": 0.2,
}
_STRENGTH_COSTS: dict[int, float] = {1: 0.95, 2: 0.9, 3: 1.2, 4: 1.3, 5: 1.6}


# The caches hold many kits, and tracking them would lengthen every pause of the garbage collector.
class Kit(Struct, frozen=True, gc=False, cache_hash=True):
    hand: tuple[Card, ...]
    tiles: tuple[Effect, ...]
    approach: Approach


def refreshed(ready: tuple[Effect, ...], used: tuple[Effect, ...]) -> tuple[Effect, ...]:
    """The ready tiles, once each `refresh` among them has been spent on the best used one."""
    if "refresh" in ready:
        for tile in sorted(used, key=lambda tile: -_TILE_COSTS.get(tile, 0)):
            if tile in _TILE_COSTS and "refresh" in ready:
                ready = plus(minus(ready, "refresh"), tile)
    return ready


def cost(approach: Approach, cards: tuple[Card, ...], tiles: tuple[Effect, ...]) -> float:
    """Roughly how much the rest of a raid will miss these."""
    card_costs = [_STRENGTH_COSTS[card if approach == "strength" else 6 - card] for card in cards]
    return sum(card_costs) + sum([_TILE_COSTS[tile] for tile in tiles])


@lru_cache(maxsize=16_384)
def wins(kit: Kit, strength: int, stealth: int, count: int) -> tuple[Kit, ...]:
    """What is left of the kit after each of the `count` thriftiest attacks that beat a fighter."""
    found: list[tuple[float, tuple[Card, ...], tuple[Effect, ...], Approach]] = []
    for tile_cost, approach, technique, tiles in _options(kit.tiles, kit.approach):
        if len(found) == count and tile_cost >= found[-1][0]:
            break
        value = (strength if approach == "strength" else stealth) - technique.shift
        for card_cost, hand in _plays(kit.hand, approach, technique.phantom, technique.start, value)[:count]:
            if len(found) < count or tile_cost + card_cost < found[-1][0]:
                found = sorted([*found, (tile_cost + card_cost, hand, tiles, approach)])[:count]
    return tuple([Kit(hand, tiles, approach) for _, hand, tiles, approach in found])


@lru_cache(maxsize=1024)
def _options(
    tiles: tuple[Effect, ...], approach: Approach
) -> tuple[tuple[float, Approach, Technique, tuple[Effect, ...]], ...]:
    """Each use of up to three tiles, cheapest first: its cost, approach, technique and the tiles left."""
    ways: list[tuple[Approach, tuple[Effect, ...]]] = [(approach, ())]
    if "switch" in tiles:
        ways.append((OTHER_APPROACH[approach], ("switch",)))
    options = []
    for way, switches in ways:
        usable = tuple((tile, tile) for tile in tiles if tile in USABLE[way])
        for names, technique in techniques(usable, way):
            if len(names) <= 3:
                used = (*switches, *(tile for tile in _TILE_COSTS for _ in range(names.count(tile))))
                options.append((cost(way, (), used), way, technique, refreshed(minus_all(tiles, used), used)))
    return tuple(sorted(options, key=lambda option: option[0]))


@lru_cache(maxsize=16_384)
def _plays(
    hand: tuple[Card, ...], approach: Approach, phantom: bool, start: int | None, value: int
) -> tuple[tuple[float, tuple[Card, ...]], ...]:
    """The cost and the hand left, for each lead that can win with no kicker to spare; cheapest first."""
    plays = set()
    for card, spare_kickers in leads(hand, phantom):
        kickers = max(0, 1 - SIGN[approach] * ((card if start is None else start) - value))
        if kickers <= spare_kickers:
            spent = (KICKER,) * kickers + (() if phantom else (card,))
            plays.add((cost(approach, spent, ()), minus_all(hand, spent)))
    return tuple(sorted(plays))
