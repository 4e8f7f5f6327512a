import json
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from openskill.models import BradleyTerryFull

from events import store
from server.results.ratings.models import Rating
from tests.support.background import rebuild
from tests.support.ladder import NOON, counted, finish, ratings


@pytest.mark.parametrize("ranks", [[1, 2], [1, 1], [2, 1, 2], [3, 1, 4, 2]])
def test_a_match_moves_ratings_as_openskill_says(db, ranks):
    players = list("abcd")[: len(ranks)]
    model = BradleyTerryFull(mu=1500, sigma=250, beta=125, tau=2.5)
    teams = [[model.rating()] for _ in players]
    for order in (list(range(1, len(ranks) + 1)), ranks):
        finish(*players, ranks=order)
        teams = model.rate(teams, ranks=order)

    rows = Rating.objects.order_by("player")
    assert [row.rating for row in rows] == pytest.approx([team[0].mu for team in teams])
    assert [row.deviation for row in rows] == pytest.approx([team[0].sigma for team in teams])


def test_a_match_counts_once(db):
    match_id = finish("a", "b")
    first = ratings()
    finish("a", "b", match_id=match_id)
    assert ratings() == first
    assert store.last_version("ladder:ninjato") == 1


def test_two_accounts_count_three_times_in_any_24_hours(db):
    for hour in range(3):
        finish("a", "b", at=NOON + timedelta(hours=hour))
    capped = ratings()
    finish("b", "a", at=NOON + timedelta(hours=23))
    assert (ratings(), counted()) == (capped, {"a": 3, "b": 3})

    for _ in range(2):
        finish("b", "a", at=NOON + timedelta(hours=24))
    assert counted() == {"a": 4, "b": 4}


def test_other_company_does_not_lift_the_cap_between_two_accounts(db):
    finish("a", "b")
    finish("a", "b", "easy")
    finish("a", "b", "c")
    finish("a", "b", "d")
    placings = json.loads(store.read("ladder:ninjato")[-1].body)["placings"]
    assert [placing["opponents"] for placing in placings] == [["d"], ["d"], ["a", "b"]]


def test_ai_levels_always_count(db):
    for _ in range(5):
        finish("hard", "a", "easy")
    assert counted() == {"ai:hard": 5, "a": 5, "ai:easy": 5}
    assert ratings()["ai:hard"] > ratings()["a"] > ratings()["ai:easy"]


def test_a_forfeit_compares_only_those_who_left_with_those_who_stayed(db):
    finish("a", "b", "c", left=["b", "c"], forfeit=True)
    assert ratings()["a"] > 1500 > ratings()["b"] == ratings()["c"]


def test_those_who_stay_through_a_forfeit_do_not_draw_with_each_other(db):
    finish("hard", "easy", "a", ranks=[1, 1, 3], left=["a"], forfeit=True)
    placings = json.loads(store.read("ladder:ninjato")[-1].body)["placings"]
    assert [placing["opponents"] for placing in placings] == [["a"], ["a"], ["ai:hard", "ai:easy"]]


def test_matches_that_finish_at_once_each_build_on_the_last(committed_db):
    def win(number):
        try:
            finish(f"p{number}", "rival")
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(win, range(24)))

    seen = [json.loads(event.body)["placings"][1] for event in store.read("ladder:ninjato")]
    assert [placing["before"] for placing in seen[1:]] == [placing["after"] for placing in seen[:-1]]
    assert counted()["rival"] == 24
    assert rebuild(check=True) == []
