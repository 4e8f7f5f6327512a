"""Estimates of the chance to catch the Ninja, from the geometry of a plain field alone.

Card effects are left to the search. A set of cells is an integer with a bit for each.
"""

from functools import cache
from typing import TypeAlias

from games.strawberry_ninja.grid import ADJACENT, CELLS, WALKS, Direction

Order: TypeAlias = tuple[Direction, ...]

LONGEST_CHASE = 5

# How often a chase succeeds with this many turns after the one that finds the Ninja.
_CHASE = (0.15, 0.5, 0.8, 0.95, 0.99)
# How often a turn turns up a new card, how often that earns a peek, and how often Kitty can end
# the last turn on an unknown card.
_TURNS_UP = 0.85
_PEEKS = 0.2
_LAST_GUESS = 0.7

_DOUBLE_SHIFTS = tuple(
    tuple((first, second) for first in ADJACENT[gap] for second in ADJACENT[first] if second != gap)
    for gap in CELLS
)


@cache
def _turns(gap: int, kitty: int, direction: Direction) -> tuple[tuple[int, int, int], ...]:
    """Each way to play a turn: the two cells shifted, and where Kitty ends."""
    return tuple(
        (first, second, WALKS[direction][gap if kitty == first else first if kitty == second else kitty])
        for first, second in _DOUBLE_SHIFTS[gap]
    )


@cache
def within_reach(gap: int, kitty: int, order: Order, turns: int) -> int:
    """The cells whose card Kitty can be brought onto in at most this many turns."""
    if turns == 0:
        return 0
    reach, later = 0, order[1:] + order[:1]
    for first, second, walked in _turns(gap, kitty, order[0]):
        after = 1 << walked | within_reach(second, walked, later, turns - 1)
        unmoved = after & ~(1 << gap | 1 << first | 1 << second)
        reach |= unmoved | (after >> gap & 1) << first | (after >> first & 1) << second
    return reach


def chase(gap: int, kitty: int, ninja: int, order: Order, turns: int) -> float:
    """The chance to catch a Ninja in a known cell. Turns to spare guard against nasty cards."""
    for needed in range(1, min(turns, LONGEST_CHASE) + 1):
        if within_reach(gap, kitty, order, needed) >> ninja & 1:
            return 1 - 0.04 * (needed - 0.5) * 0.35 ** (turns - needed) - 0.0001 * needed
    return 0.9 if turns > LONGEST_CHASE else 0.05 * turns


@cache
def rough(hiding_places: int, turns: int) -> float:
    """The chance with this many unknown cards, wherever they lie."""
    if hiding_places == 1:
        return _CHASE[turns] if turns < len(_CHASE) else 1.0
    if turns == 0:
        return _LAST_GUESS / hiding_places
    found = rough(1, turns - 1)

    def look(places: int, otherwise: float) -> float:
        return (found + (places - 1) * otherwise) / places

    fewer = hiding_places - 1
    peeked = look(fewer, rough(fewer - 1, turns - 1)) if fewer > 1 else found
    turned_up = look(hiding_places, _PEEKS * peeked + (1 - _PEEKS) * rough(fewer, turns - 1))
    return _TURNS_UP * turned_up + (1 - _TURNS_UP) * rough(hiding_places, turns - 1)


class Outlook:
    """The best search of a plain field, played out for a few turns. One serves one decision."""

    def __init__(self) -> None:
        self.chances: dict[tuple[int, int, int, Order, int, int], float] = {}

    def chance(self, gap: int, kitty: int, places: int, order: Order, turns: int, depth: int) -> float:
        """The chance at the start of a turn, when the Ninja is in one of the cells `places`."""
        count = places.bit_count()
        if turns == 0:
            return 0.0
        if count == 1:
            return chase(gap, kitty, places.bit_length() - 1, order, turns)
        if depth == 0:
            return rough(count, turns)
        key = (gap, kitty, places, order, turns, depth)
        if (best := self.chances.get(key)) is not None:
            return best

        best, later = 0.0, order[1:] + order[:1]
        for first, second, walked in _turns(gap, kitty, order[0]):
            rest = places & ~(1 << first | 1 << second) | (places >> first & 1) << gap
            caught, left = 0.0, count
            if places >> second & 1:
                left -= 1
                caught = 1.0 if walked == first else chase(second, walked, first, later, turns - 1)
            playing_on = left * self.chance(second, walked, rest, later, turns - 1, depth - 1)
            best = max(best, caught + max(playing_on, rest >> walked & 1))
        self.chances[key] = best = best / count
        return best
