import pytest

from server.results.ratings import stream
from server.results.ratings.models import Rating, RatingChange
from server.results.ratings.voiding import void
from tests.support.background import rebuild
from tests.support.ladder import NOON, counted, finish, ratings

pytestmark = pytest.mark.usefixtures("db")


def test_a_table_of_three_ends_as_if_the_cheat_had_not_sat_at_it():
    finish("cheat", "ada", "ben")
    finish("twin of ada", "twin of ben")
    void("cheat", NOON)
    now = ratings()
    assert (now["ada"], now["ben"]) == pytest.approx((now["twin of ada"], now["twin of ben"]))
    assert (now["cheat"], counted()["cheat"]) == (1500, 0)


def test_points_won_from_the_cheat_or_from_others_are_kept_and_a_fixed_level_stays():
    finish("ada", "cheat")
    finish("cheat", "hard")
    finish("cheat", "ben")
    lost = 1500 - ratings()["ben"]
    finish("ben", "cleo")
    before = ratings()
    void("cheat", NOON)
    assert ratings() == pytest.approx(before | {"cheat": 1500, "ai:hard": 1890, "ben": before["ben"] + lost})


def test_nothing_is_repaid_twice():
    finish("cheat", "ada")
    void("cheat", NOON)
    assert void("cheat", NOON) == []
    later = finish("cheat", "ada")
    assert [each.matches for each in void("cheat", NOON)] == [[later]]
    assert ratings()["ada"] == pytest.approx(1500)


@pytest.mark.parametrize("order", [("one", "other"), ("other", "one")])
def test_two_cheats_both_start_afresh(order):
    finish("one", "other")
    for cheat in order:
        void(cheat, NOON)
    assert ratings() == {"one": 1500, "other": 1500}


def test_a_voiding_is_an_event_from_which_everything_is_rebuilt():
    finish("cheat", "ada", "easy")
    void("cheat", NOON)
    finish("ada", "cheat")
    assert [type(event.body).__name__ for event in stream.of("ninjato").read()] == [
        "Rated",
        "Voided",
        "Rated",
    ]
    before = ratings(), counted(), RatingChange.objects.count()
    Rating.objects.all().delete(), RatingChange.objects.all().delete()
    rebuild(check=False)
    assert (ratings(), counted(), RatingChange.objects.count()) == before
