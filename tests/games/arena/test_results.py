from random import Random
from statistics import fmean

import pytest

from games.arena.playing import Performance
from games.arena.results import SequentialTest, compare, standing


def pair(lead, luck=0.0):
    return (
        Performance(1 + (lead < 0), float(lead > 0), 100 + lead, luck),
        Performance(1 + (lead > 0), float(lead < 0), 100),
    )


FAILED = Performance(2, 0.0, None, failed=True), Performance(1, 1.0, None)


def test_a_game_with_an_error_is_a_loss_with_no_score():
    first, second = zip(pair(10, 4), pair(20, 12), pair(30, 20), FAILED, strict=True)
    row, found = standing("bot", first, with_luck=True), compare(first, second, with_luck=True)
    assert (row.win_rate, row.errors, row.mean_score, row.luck_adjusted_score) == (0.75, 1, 120, 108)
    assert (found.score_difference, found.luck_adjusted_difference, found.ahead_rate) == (20, 8, 0.75)
    margins = (found.score_difference_margin, found.luck_adjusted_difference_margin)
    assert (*margins, found.elo) == pytest.approx((24.84, 4.97, 190.85), abs=0.02)
    assert standing("bot", FAILED[:1], with_luck=True).mean_score is None
    assert standing("bot", first, with_luck=False).luck_adjusted_score is None


def runs(mean, count=400, luck_known=True):
    """Leads are normal with deviation 20, and luck is 40% of their variance."""
    rng, results = Random(0), []
    for _ in range(count):
        test, games = SequentialTest(100), 0
        while test.verdict == "undecided":
            luck = rng.gauss(0, 160**0.5)
            test.add(*pair(mean + luck + rng.gauss(0, 240**0.5), luck * luck_known))
            games += 1
        results.append((test.verdict, games))
    return fmean(verdict == "better" for verdict, _ in results), fmean(games for _, games in results)


def test_the_sequential_test_errs_no_more_than_it_claims_and_luck_shortens_it():
    passed, games = runs(0)
    assert passed <= 0.05
    assert games < 0.9 * runs(0, luck_known=False)[1]
    # A lead of 7.17 comes out ahead in 64% of the games, which is 100 Elo.
    assert runs(7.17)[0] >= 0.95


def test_nothing_but_ties_is_not_better():
    test = SequentialTest(100)
    for _ in range(100):
        test.add(*pair(0))
    assert test.verdict == "not_better"
