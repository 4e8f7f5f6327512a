from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from events import store
from server.results.ratings import skill
from server.results.ratings.models import Rating, RatingChange
from tests.support.background import rebuild
from tests.support.ladder import NOON, counted, finish, ratings


def projections():
    return (
        list(Rating.objects.order_by("game", "player").values()),
        list(RatingChange.objects.order_by("game", "version", "player").values()),
    )


@pytest.fixture
def season(db):
    for number in range(5):
        finish("a", "b", match_id=f"m{number}")
    finish("c", "hard", "a", ranks=[1, 1, 3], left=["a"], forfeit=True)
    return projections()


def add_stray_change(**fields):
    change = RatingChange.objects.first()
    for name, value in {"match_id": "stray", **fields}.items():
        setattr(change, name, value)
    change.save(force_insert=True)


DAMAGE = {
    "Ladder ninjato: rating has 0 rows instead of 4.": lambda: Rating.objects.all().delete(),
    "Ladder ninjato: rating_change has 0 rows instead of 13.": lambda: RatingChange.objects.all().delete(),
    "Ladder ninjato: rating differs in matches.": lambda: Rating.objects.update(matches=99),
    "Ladder ninjato: rating_change differs in opponents.": lambda: RatingChange.objects.update(opponents=[]),
    "Ladder chess: rating has 1 rows instead of 0.": lambda: Rating.objects.create(
        game="chess", player="z", rating=1, deviation=1, matches=1
    ),
    "Ladder ninjato: rating_change has 14 rows instead of 13.": lambda: add_stray_change(version=99),
}


@pytest.mark.parametrize("sentence", DAMAGE)
def test_check_names_a_difference_and_rebuild_mends_it(season, sentence):
    assert rebuild(check=True) == []
    DAMAGE[sentence]()
    damaged = projections()

    assert sentence in rebuild(check=True)
    assert projections() == damaged

    rebuild(check=False)
    assert projections() == season


def test_a_change_of_the_rating_model_rewrites_no_history(season, monkeypatch):
    monkeypatch.setattr(skill._MODEL, "beta", 1)
    Rating.objects.all().delete()
    RatingChange.objects.all().delete()
    rebuild(check=False)
    assert projections() == season


def test_an_event_of_the_first_format_is_read(db):
    body = """{"match": "m", "forfeit": false, "placings": [{"player": "a", "rank": 1, "stayed": true,
        "opponents": ["ai:easy"], "before": {"rating": 1500.0, "deviation": 250.0},
        "after": {"rating": 1579.5, "deviation": 242.0}, "matches": 1}]}"""
    store.append("ladder:ninjato", [store.Stored(1, "rated", 1, NOON, body)])
    rebuild(check=False)
    assert ratings() == {"a": 1579.5}
    assert RatingChange.objects.get().change == 79.5


def test_rebuilding_while_matches_finish_finds_nothing_and_loses_nothing(committed_db):
    def finish_many():
        try:
            for _ in range(60):
                finish("a", "easy")
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool:
        finishing = pool.submit(finish_many)
        while not finishing.done():
            assert rebuild(check=False) == []
        finishing.result()

    assert counted() == {"a": 60, "ai:easy": 60}
    assert rebuild(check=True) == []
