"""Who sits where, so that each entrant has each seat about as often as any other."""

from collections import Counter
from collections.abc import Iterable
from itertools import permutations

from games.tournament.events import Table
from games.tournament.state import Entrant, Tournament


def seats_held(entrant: Entrant) -> Counter[int]:
    played = (f for pairing in entrant.pairings for f in pairing.fixtures if f.status == "finished")
    return Counter(fixture.seats.index(entrant.id) for fixture in played if entrant.id in fixture.seats)


def seated(tournament: Tournament, tables: Iterable[Table]) -> list[Table]:
    """Each table of the next round in the order for its first match, from which the others rotate."""
    # Where all orders are as fair, the better placed must not always sit first.
    turns = enumerate(tables, len(tournament.rounds))
    return [_fairest(tournament, rotated(table, times)) if table else () for times, table in turns]


def rotated(table: Table, times: int) -> Table:
    return table[times % len(table) :] + table[: times % len(table)]


def _fairest(tournament: Tournament, table: Table) -> Table:
    held = {entrant: seats_held(tournament.entrants[entrant]) for entrant in table}
    # Whole rotations are fair by themselves. These are the matches left over.
    odd_matches = range(tournament.settings.matches_per_pairing % len(table))

    def repeats(order: Table) -> int:
        return sum(held[e][(seat - n) % len(order)] for seat, e in enumerate(order) for n in odd_matches)

    return min(permutations(table), key=repeats)
