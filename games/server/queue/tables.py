"""Who may sit with whom, among those who wait for the same kind of match."""

from collections.abc import Sequence

from msgspec import Struct

FIRST_REACH = 150
REACH_PER_SECOND = 25


class Candidate(Struct, frozen=True):
    entry: str
    account: str
    party: str
    """No two of one party share a table: in a rated match it is the owner, else the account."""
    side: str
    opponents: str
    rating: float
    waited: float

    def accepts(self, other: "Candidate") -> bool:
        return (
            self.party != other.party
            and self.opponents in ("any", other.side)
            and abs(self.rating - other.rating) <= FIRST_REACH + REACH_PER_SECOND * self.waited
        )


def hopeful(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Leave out those who wait for a kind of opponent that is not there.

    They pile up for days, and each would otherwise be compared with all the rest in every sweep.
    """
    wishes = {(candidate.side, candidate.opponents) for candidate in candidates}
    met = {
        (side, opponents)
        for side, opponents in wishes
        if any(opponents in ("any", their_side) and theirs in ("any", side) for their_side, theirs in wishes)
    }
    return [candidate for candidate in candidates if (candidate.side, candidate.opponents) in met]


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
