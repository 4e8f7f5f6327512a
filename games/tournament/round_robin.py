"""Everyone meets everyone once, by the circle method."""

from games.tournament.events import Table
from games.tournament.state import Tournament


def draw(tournament: Tournament) -> list[Table]:
    """The next round. An odd circle pairs off round one place, which meets the extra entrant or rests."""
    seeded = sorted(tournament.entrants, key=lambda entrant: tournament.entrants[entrant].seed)
    circle, pivot = len(seeded) - 1 + len(seeded) % 2, len(tournament.rounds)
    pairs = [((pivot + step) % circle, (pivot - step) % circle) for step in range(1, circle // 2 + 1)]
    if len(seeded) > circle:
        pairs.insert(0, (pivot, circle))
    # The better seed sits first if their places add up to an odd number: half of anyone's pairings.
    tables: list[Table] = [
        tuple(seeded[place] for place in sorted(pair, reverse=sum(pair) % 2 == 0)) for pair in pairs
    ]
    return tables if len(seeded) > circle else [*tables, (seeded[pivot],)]
