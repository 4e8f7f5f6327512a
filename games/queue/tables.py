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
