"""What follows from a match's end comes after its commit, once, whatever fails or is held up."""

import psycopg
import pytest

from games.server import signals
from games.server.matches.models import Label
from games.server.matches.storage import endings
from tests.support.accounts import at_once
from tests.support.fixtures import sign_up
from tests.support.matches import all_decided, lines, seated


@pytest.fixture
def connect():
    connected = []
    yield lambda receiver: (connected.append(receiver), signals.match_ended.connect(receiver))
    for receiver in connected:
        signals.match_ended.disconnect(receiver)


def ended(player):
    return player.do(player.create(), "resign")["id"]


def order():
    return [entry.body.match for entry in endings.STREAM.scan()]


def test_each_match_is_told_of_once_however_many_consume(committed_db, connect):
    heard, ada = [], sign_up("ada")
    connect(lambda match, **_: heard.append(match.id))
    matches = [ended(ada) for _ in range(10)]
    assert heard == []
    at_once([endings.catch_up] * 4)
    while endings.consume():
        pass
    assert heard == order() == matches


def test_a_failing_receiver_holds_up_nothing_else_and_is_called_again(ada, connect, clock, caplog):
    heard, broken = [], True

    def fragile(match, **_):
        Label.objects.create(id=match.id, kind="player")
        assert not broken

    connect(fragile)
    connect(lambda match, **_: heard.append(match.id))
    matches = [ended(ada), ended(ada)]
    endings.consume(60)
    assert (heard, order(), Label.objects.count()) == (matches, matches, 0)
    assert "fragile failed" in caplog.text
    broken = False
    clock.shift(1)
    assert endings.backlog() == (2, 1)
    endings.consume(60)
    assert (heard, order(), Label.objects.count(), endings.backlog()) == (matches, matches, 2, (0, 0))


def test_a_held_lock_delays_no_ending_and_no_read_for_long(committed_db):
    ada, ben = sign_up("ada"), sign_up("ben")
    match = all_decided(seated(ada, ben, rated=True, clock={}), ada, ben)
    with psycopg.connect(committed_db) as frozen:
        for name in ("endings", "ladder:ninjato"):
            frozen.execute("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", [name])
        assert ada.do(match, "resign")["status"] == "finished"
        assert ada.get("/players/ben")["ratings"] == []
    assert [rating["matches"] for rating in ada.get("/players/ben")["ratings"]] == [1]
    assert [export["id"] for export in lines(ada.send("GET", "/exports"))] == [match["id"]]
