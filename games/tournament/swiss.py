"""Each round seats together those of like score.

In order of weight: byes go to those who have had fewest; no table is repeated; scores are close; seats
are even. For two seats a weighted matching finds the best round there is.
"""

from collections import Counter
from itertools import combinations

from games.tournament import swiss_tables
from games.tournament.events import Table
from games.tournament.seating import seated, seats_held
from games.tournament.state import POINT, Entrant, Tournament

# Each cost outweighs the greatest sum of all that are lighter.
_SEAT_CLASH, _SCORE_GAP, _REPEAT, _BYE, _CEILING = (1 << bits for bits in (20, 44, 88, 104, 112))


def draw(tournament: Tournament) -> list[Table]:
    points = {entrant.id: tournament.points(entrant) for entrant in tournament.playing}
    ranked = sorted(tournament.playing, key=lambda entrant: (-points[entrant.id], entrant.seed))
    seats = min(tournament.settings.seats, len(ranked))
    tables = _pairs(ranked, points) if seats == 2 else swiss_tables.draw(ranked, points, seats)
    return seated(tournament, sorted(tables, key=len, reverse=True))


def _pairs(ranked: list[Entrant], points: dict[str, int]) -> list[Table]:
    import rustworkx  # Here, so that only a process which draws a round pays for it in memory.

    count = len(ranked)
    scores = [points[entrant.id] for entrant in ranked]
    level_with = Counter(scores)
    met = [Counter(rival for p in entrant.pairings for rival in p.entrants) for entrant in ranked]
    extra_firsts = [held[0] - held[1] for held in map(seats_held, ranked)]

    def cost(high: int, low: int) -> int:
        gap = scores[high] - scores[low]
        return (
            _REPEAT * met[high][ranked[low].id]
            + _SCORE_GAP * gap**2
            + _SEAT_CLASH * max(0, extra_firsts[high] * extra_firsts[low])
            # The top half of those on one score meet the bottom half.
            + abs(low - high - (0 if gap else level_with[scores[high]] // 2))
        )

    def cost_of_bye(place: int) -> int:
        gap = scores[place] - scores[-1] + POINT
        return _BYE * ranked[place].byes + _SCORE_GAP * gap**2 + count * (count - place)

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(count + count % 2))
    graph.add_edges_from([(high, low, cost(high, low)) for high, low in combinations(range(count), 2)])
    if count % 2:
        graph.add_edges_from([(place, count, cost_of_bye(place)) for place in range(count)])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=lambda c: _CEILING - c)
    pairs = sorted(sorted(pair) for pair in matching)
    return [tuple(ranked[place].id for place in pair if place < count) for pair in pairs]
