"""Who may sit with whom, among those who wait for the same kind of match."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence

from msgspec import Struct

FIRST_REACH = 150
REACH_PER_SECOND = 25
NEIGHBOURS = 32
"""How many are considered on each side of a rating. It is more than one owner's accounts."""


class Candidate(Struct, frozen=True):
    entry: str
    account: str
    party: str
    """No two of one party share a table: in a rated match it is the owner, else the account."""
    side: str
    opponents: str
    rating: float
    waited: float
    blocks: frozenset[str] = frozenset()

    def accepts(self, other: "Candidate") -> bool:
        return (
            self.party != other.party
            and other.account not in self.blocks
            and self.opponents in ("any", other.side)
            and abs(self.rating - other.rating) <= FIRST_REACH + REACH_PER_SECOND * self.waited
        )


class Waiting:
    """A pool's candidates by what they are and want, and then by rating, so that none meets all the rest."""

    def __init__(self, candidates: Iterable[Candidate]) -> None:
        self._groups: defaultdict[tuple[str, str], list[Candidate]] = defaultdict(list)
        for candidate in sorted(candidates, key=_place):
            self._groups[candidate.side, candidate.opponents].append(candidate)

    def near(self, first: Candidate) -> list[Candidate]:
        """The nearest in rating of each kind that `first` wants, and that wants its kind."""
        found = []
        for (side, opponents), group in self._groups.items():
            if first.opponents in ("any", side) and opponents in ("any", first.side):
                middle = bisect_left(group, first.rating, key=lambda other: other.rating)
                found += group[max(0, middle - NEIGHBOURS) : middle + NEIGHBOURS]
        return found

    def remove(self, candidate: Candidate) -> None:
        group = self._groups[candidate.side, candidate.opponents]
        del group[bisect_left(group, _place(candidate), key=_place)]


def _place(candidate: Candidate) -> tuple[float | str, ...]:
    return candidate.rating, -candidate.waited, candidate.entry


def table_for(first: Candidate, others: Sequence[Candidate], players: int) -> list[Candidate] | None:
    """`first` with the nearest in rating, all of whom accept each other; None if there are too few."""
    nearest = sorted(
        (other for other in others if _agree(first, other)),
        key=lambda other: (abs(other.rating - first.rating), -other.waited),
    )
    # The nearest may be one whom the rest refuse, such as a bot among people who want none.
    for skipped in range(len(nearest)):
        table = [first]
        for other in nearest[skipped:]:
            if all(_agree(seated, other) for seated in table[1:]):
                table.append(other)
            if len(table) == players:
                return table
    return None


def _agree(one: Candidate, other: Candidate) -> bool:
    return one.accepts(other) and other.accepts(one)
