"""From a match's end to the ladder."""

from io import StringIO

import pytest
from django.core.management import call_command

from server.results.ratings.models import Rating, RatingChange
from tests.support.ladder import counted, ratings
from tests.support.matches import run_workers


def started(ada, ben, **settings):
    return ben.do(ada.create(seats=["me", "@ben"], **settings), "join")


def play(match, ada, ben, until):
    while not match["ended_at"] and not until(match):
        mover = (ada, ben)[match["to_act"]]
        match = mover.act(mover.read(match))
    return match


def resigned_by_ben(ada, ben, **settings):
    match = play(started(ada, ben, **settings), ada, ben, lambda match: match["version"] > 20)
    return ben.do(match, "resign")


def test_a_match_played_out_is_rated_by_its_ranks(ada, ben):
    match = play(started(ada, ben, rated=True), ada, ben, lambda _: False)
    run_workers()
    ranks = match["result"]["ranks"]
    assert [round(ratings()[each.id]) for each in (ada, ben)] == {
        (1, 2): [1579, 1421],
        (2, 1): [1421, 1579],
        (1, 1): [1500, 1500],
    }[tuple(ranks)]


def test_resigning_loses_once_however_often_it_is_sent(ada, ben):
    ben.do(resigned_by_ben(ada, ben, rated=True), "resign")
    run_workers()
    assert counted() == {ada.id: 1, ben.id: 1}
    assert ratings()[ada.id] == pytest.approx(3000 - ratings()[ben.id])
    assert ratings()[ada.id] > 1500


def test_unrated_and_aborted_matches_leave_no_trace(ada, ben):
    assert resigned_by_ben(ada, ben)["status"] == "finished"
    assert ben.do(started(ada, ben, rated=True), "resign")["status"] == "aborted"
    run_workers()
    assert not RatingChange.objects.exists()


def test_the_rebuild_command_brings_a_profile_back(ada, ben):
    resigned_by_ben(ada, ben, rated=True)
    profile = ada.get("/players/ada")
    Rating.objects.all().delete()
    RatingChange.objects.all().delete()
    call_command("rebuild", stdout=StringIO())
    assert profile["ratings"]
    assert ada.get("/players/ada") == profile
