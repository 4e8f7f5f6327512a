"""What cards and tiles add up to, and which attacks beat a guard."""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import product
from typing import TypeAlias

from msgspec import Struct

from games.ninjato.actions import Attack
from games.ninjato.box import Box
from games.ninjato.components import KICKER, Approach, Card, Effect

Tiles: TypeAlias = tuple[tuple[str, Effect], ...]

SIGN: dict[Approach, int] = {"strength": 1, "stealth": -1}
STARTS: dict[Approach, dict[Effect, int]] = {"strength": {"set_six": 6}, "stealth": {"set_zero": 0}}
SHIFTS: dict[Approach, dict[Effect, int]] = {
    "strength": {"nudge": 1, "plus_two": 2},
    "stealth": {"nudge": -1, "minus_two": -2},
}
PHANTOM_CARDS: tuple[Card, ...] = (2, 4)

USABLE = {approach: {"phantom", *STARTS[approach], *SHIFTS[approach]} for approach in SIGN}


class Technique(Struct, frozen=True, gc=False):
    """What some tiles do to an attack."""

    phantom: bool
    start: int | None
    shift: int

    def total(self, approach: Approach, card: Card, kickers: int) -> int:
        return (card if self.start is None else self.start) + self.shift + SIGN[approach] * kickers

    def spent(self, card: Card, kickers: int) -> tuple[Card, ...]:
        cards = (KICKER,) * kickers
        return cards if self.phantom else tuple(sorted((card, *cards)))


def technique(approach: Approach, effects: Iterable[Effect]) -> Technique:
    phantom, start, shift = False, None, 0
    for effect in effects:
        phantom = phantom or effect == "phantom"
        start = STARTS[approach].get(effect, start)
        shift += SHIFTS[approach].get(effect, 0)
    return Technique(phantom, start, shift)


def winning(
    box: Box, hand: tuple[Card, ...], ready: tuple[str, ...], approach: Approach, value: int
) -> tuple[Attack, ...]:
    """Every attack that beats the value, wasteful ones too."""
    effects, usable = box.effects, USABLE[approach]
    tiles = tuple([(tile, effects[tile]) for tile in ready if effects[tile] in usable]) if ready else ()
    return _winning(hand, tiles, approach, value)


@lru_cache(maxsize=4096)
def _winning(hand: tuple[Card, ...], tiles: Tiles, approach: Approach, value: int) -> tuple[Attack, ...]:
    sign = SIGN[approach]
    attacks = []
    for skills, way in techniques(tiles, approach):
        for card, spare_kickers in leads(hand, way.phantom):
            margin = sign * (way.total(approach, card, 0) - value)
            for kickers in range(0 if margin > 0 else 1 - margin, spare_kickers + 1):
                attacks.append(Attack(card, kickers, skills))
    return tuple(attacks)


@cache
def leads(hand: tuple[Card, ...], phantom: bool) -> tuple[tuple[Card, int], ...]:
    """Each card that can lead an attack, and the kickers left to follow it."""
    kickers = hand.count(KICKER)
    if phantom:
        return tuple((card, kickers) for card in PHANTOM_CARDS)
    return tuple((card, kickers - (card == KICKER)) for card in dict.fromkeys(hand))


@lru_cache(maxsize=512)
def techniques(tiles: Tiles, approach: Approach) -> tuple[tuple[tuple[str, ...], Technique], ...]:
    """Each choice among the tiles. Those that shift the total stack, and the others do not."""
    choices = [
        [(tile,) * count for count in range(1 + (tiles.count(tile) if tile[1] in SHIFTS[approach] else 1))]
        for tile in dict.fromkeys(tiles)
    ]
    chosen = [[tile for copies in choice for tile in copies] for choice in product(*choices)]
    return tuple(
        (tuple(name for name, _ in used), technique(approach, (effect for _, effect in used)))
        for used in chosen
    )
