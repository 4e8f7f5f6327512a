"""What follows from a match's end comes after its commit, once, whatever fails or is held up."""

import psycopg

from events import followers
from events.models import Progress
from server.matches.storage import endings
from server.results import current
from server.results.ratings.models import Rating
from tests.support.accounts import at_once
from tests.support.background import follow, rebuild, work
from tests.support.fixtures import sign_up
from tests.support.matches import all_decided, lines, seated
from tests.support.tournaments import move_on, read, running, started


def ended(player):
    return player.do(player.create(), "resign")["id"]


def order():
    return [entry.body.match for entry in endings.STREAM.scan()]


def test_each_match_is_numbered_once_however_many_catch_up(committed_db):
    ada = sign_up("ada")
    matches = [ended(ada) for _ in range(10)]
    assert order() == []
    at_once([current.catch_up] * 4)
    follow()
    assert order() == matches


def test_rebuild_finds_every_ended_match_that_was_not_followed(ada, ben):
    cup = started(ada, ada, ben, rated=True)
    [match] = running(ada, cup)
    ben.do(all_decided(match, ada, ben), "resign")
    followers.order.sequence()
    Progress.objects.update(position=followers.order.head())
    missed = "Stream m:{}: the follower `{}` has missed its last event."
    found = [
        f"Match {match['id']}: player_result has 0 rows instead of 2.",
        *(missed.format(match["id"], name) for name in ("ending", "ratings", "tournament_results")),
    ]
    assert sorted(rebuild(check=True)) == found
    # Results that have been mended are then added up.
    assert set(rebuild(check=False)) == {*found, missed.format(match["id"], "totals")}
    move_on()
    assert (order(), Rating.objects.count(), read(ada, cup)["status"]) == ([match["id"]], 2, "finished")
    assert rebuild(check=True) == []


def test_a_held_lock_delays_no_ending_and_no_read_for_long(committed_db):
    ada, ben = sign_up("ada"), sign_up("ben")
    match = all_decided(seated(ada, ben, rated=True, clock={}), ada, ben)
    with psycopg.connect(committed_db) as frozen:
        for name in ("endings", "ladder:ninjato"):
            frozen.execute("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", [name])
        assert ada.do(match, "resign")["status"] == "finished"
        assert ada.get("/players/ben")["ratings"] == []
    work("retry")
    assert [rating["matches"] for rating in ada.get("/players/ben")["ratings"]] == [1]
    assert [export["id"] for export in lines(ada.send("GET", "/exports"))] == [match["id"]]
