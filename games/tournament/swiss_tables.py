"""A Swiss round with three or four at a table, which is beyond a matching.

A search down the standings finds a round that repeats no table, if there is one. Swaps between nearby
tables then part those who have met before, and bring scores closer.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from itertools import combinations, product

from games.tournament.events import Table
from games.tournament.state import Entrant

_TABLES_IN_REACH = 3
_PASSES = 4


def draw(ranked: list[Entrant], points: dict[str, int], seats: int) -> list[Table]:
    """`ranked` has the leader first. Those who are left over have byes."""
    order = tuple(entrant.id for entrant in ranked)
    past = Counter(frozenset(p.entrants) for entrant in ranked for p in entrant.pairings)
    met = {e.id: Counter(rival for p in e.pairings for rival in p.entrants) for e in ranked}

    @cache
    def fresh_tables(waiting: Table) -> tuple[Table, ...] | None:
        if not waiting:
            return ()
        for others in combinations(waiting[1:], seats - 1):
            table = (waiting[0], *others)
            if frozenset(table) not in past:
                rest = fresh_tables(tuple(entrant for entrant in waiting if entrant not in table))
                if rest is not None:
                    return (table, *rest)
        return None

    def cost(table: Table) -> tuple[int, ...]:
        pairs = list(combinations(table, 2))
        meetings = sum(met[a][b] for a, b in pairs)
        return past[frozenset(table)], meetings, sum((points[a] - points[b]) ** 2 for a, b in pairs)

    def without(byes: Table) -> Table:
        return tuple(entrant for entrant in order if entrant not in byes)

    choices = len(order) % seats
    byes = next(
        (byes for byes in _fair_byes(ranked, choices) if fresh_tables(without(byes))),
        next(_fair_byes(ranked, choices)),
    )
    seated = without(byes)
    tables = list(fresh_tables(seated) or (seated[n : n + seats] for n in range(0, len(seated), seats)))
    for _ in range(_PASSES):
        if not _swap_where_better(tables, cost):
            break
    return [*tables, *((entrant,) for entrant in byes)]


def _fair_byes(ranked: list[Entrant], count: int) -> Iterator[Table]:
    """Each way to give the byes to those who have had fewest, from the foot of the standings up."""
    in_line = sorted(ranked, key=lambda entrant: -entrant.byes)[::-1]
    most = in_line[count - 1].byes if count else -1
    owed = tuple(entrant.id for entrant in in_line if entrant.byes < most)
    level = [entrant.id for entrant in in_line if entrant.byes == most]
    return (owed + others for others in combinations(level, count - len(owed)))


def _swap_where_better(tables: list[Table], cost: Callable[[Table], tuple[int, ...]]) -> bool:
    def total(one: Table, other: Table) -> list[int]:
        return [a + b for a, b in zip(cost(one), cost(other), strict=True)]

    swapped = False
    for high in range(len(tables)):
        for low in range(high + 1, min(high + 1 + _TABLES_IN_REACH, len(tables))):
            one, other = now = tables[high], tables[low]
            swaps = (
                (tuple(b if e == a else e for e in one), tuple(a if e == b else e for e in other))
                for a, b in product(one, other)
            )
            tables[high], tables[low] = best = min(now, *swaps, key=lambda pair: total(*pair))
            swapped |= best != now
    return swapped
