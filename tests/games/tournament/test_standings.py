from collections import Counter
from fractions import Fraction
from itertools import permutations
from math import comb

import pytest

from games.tournament import events, performance
from games.tournament.standings import standings
from tests.rigs.tournament_field import Field, favourite_wins


def worked_by_hand(field):
    """Each entrant's points and tie-breaks, from the manual's words."""
    settings, entrants = field.tournament.settings, field.tournament.entrants
    points, taken, wins, faced = Counter(), Counter(), Counter(), []
    byes = Counter()
    for pairing in field.pairings:
        if pairing.is_bye and settings.format == "swiss":
            points[pairing.entrants[0]] += settings.matches_per_pairing
            byes[pairing.entrants[0]] += 1
        faced += permutations(pairing.entrants, 2)
        for ranks in (fixture.ranks for fixture in pairing.fixtures):
            for one, other in permutations(ranks, 2):
                score = Fraction(2 * (ranks[one] < ranks[other]) + (ranks[one] == ranks[other]), 2)
                points[one] += score / (len(ranks) - 1)
                taken[one, other] += score / (len(ranks) - 1)
            wins.update(one for one in ranks if sum(rank <= ranks[one] for rank in ranks.values()) == 1)
    for one in entrants:
        if settings.format == "swiss":
            first = sum(points[other] for each, other in faced if each == one)
            first += byes[one] * (settings.seats - 1) * points[one]
        else:
            first = sum(taken[one, other] for other in entrants if points[other] == points[one])
        second = sum(taken[one, other] * points[other] for other in entrants)
        second += byes[one] * settings.matches_per_pairing * points[one]
        yield one, tuple(map(float, (points[one], first, second, wins[one])))


@pytest.mark.parametrize(("format", "seats"), [("round_robin", 2), ("swiss", 2), ("swiss", 3), ("swiss", 4)])
@pytest.mark.parametrize("seed", range(10))
def test_points_tie_breaks_and_ranks(format, seats, seed):
    field = Field(format, 4 + seed, seed, seats=seats, matches_per_pairing=1 + seed % 2).play()
    right, rows = dict(worked_by_hand(field)), standings(field.tournament)
    assert {row.entrant.id: (row.points, *row.tie_breaks.values()) for row in rows} == right
    ranks = [1 + sum(other > right[row.entrant.id] for other in right.values()) for row in rows]
    assert [row.rank for row in rows] == ranks == sorted(ranks)


def test_walkovers_and_a_rivals_clock_bring_points_but_no_performance():
    field = Field("round_robin", 4, kind="human")
    field.apply(events.Withdrawn("e4", "left"))
    field.advance()
    [(match, (_, fixture))] = field.tournament.under_way.items()
    lucky, late = fixture.seats
    field.finish(match, [1, 2], [late])
    rows = {row.entrant.id: row for row in standings(field.tournament)}
    assert (rows[lucky].points, rows[lucky].played, rows["e4"].points) == (2, 1, 0)
    assert performance.of(rows[lucky].entrant) == (None, (0, 1))
    assert performance.of(rows[late].entrant).share == 0


def test_a_clean_sweep_of_three_proves_little():
    share, (low, high) = performance.of(
        Field("round_robin", 4).play(favourite_wins).tournament.entrants["e1"]
    )
    assert (share, round(low, 2), high) == (1, 0.31, 1)


@pytest.mark.parametrize("matches", [1, 2, 3, 5, 11, 22, 60])
def test_the_interval_holds_the_true_share_19_times_in_20(matches):
    outcomes = range(matches + 1)
    intervals = [performance.estimate([1] * won + [0] * (matches - won)).interval for won in outcomes]
    for true in (percent / 100 for percent in range(101)):
        chances = (comb(matches, won) * true**won * (1 - true) ** (matches - won) for won in outcomes)
        held = sum(
            chance for chance, (low, high) in zip(chances, intervals, strict=True) if low <= true <= high
        )
        assert held >= 0.9495, true
