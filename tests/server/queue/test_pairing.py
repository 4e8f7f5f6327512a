from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.utils import timezone

from server.accounts import quotas
from server.accounts.models import Account
from server.queue import entries, pairing
from server.queue.models import Entry
from server.results.ratings.models import Rating
from tests.support.background import pair
from tests.support.fixtures import sign_up


def enter(*accounts, game="ninjato", **wish):
    for account in accounts:
        account.post("/queue", {"game": game, **wish})


def tables(account):
    return [{seat["name"] for seat in match["seats"]} for match in account.all("/matches?mine=true")]


def later(seconds):
    return time_machine.travel(timezone.now() + timedelta(seconds=seconds))


@pytest.mark.parametrize(("pace", "move", "bank"), [("live", 60, 300), ("daily", 259200, 0)])
def test_two_entries_become_one_running_public_match(ada, ben, pace, move, bank):
    enter(ada, ben, rated=True, pace=pace)
    pair()
    pair()
    [match] = ben.all("/matches?mine=true")
    assert match == match | {"origin": "queue", "status": "running", "visibility": "public", "rated": True}
    assert match["clock"] == {"move_seconds": move, "bank_seconds": bank, "on_timeout": "autoplay"}
    assert tables(ada) == [{"ada", "ben"}]
    assert ada.all("/queue") == ben.all("/queue") == []


def test_a_larger_table_waits_until_it_is_full(ada, ben, cleo):
    enter(ada, ben, game="strawberry-ninja", players=3)
    pair()
    assert tables(ada) == []
    enter(cleo, game="strawberry-ninja", players=3)
    pair()
    assert tables(ada) == [{"ada", "ben", "cleo"}]


@pytest.mark.parametrize(
    "wish",
    [{"game": "strawberry-ninja"}, {"players": 3}, {"rated": True}, {"pace": "daily"}, {"opponents": "bots"}],
)
def test_different_wishes_are_not_paired(ada, ben, wish):
    enter(ada)
    enter(ben, **wish)
    pair()
    assert tables(ada) == []


def test_nobody_is_paired_with_themselves(ada):
    enter(ada)
    enter(ada, opponents="any")
    pair()
    assert tables(ada) == []


def test_a_distant_rating_is_paired_after_a_wait(ada, ben):
    Rating.objects.create(player=ada.id, game="ninjato", rating=2000, deviation=50, matches=90)
    enter(ada, ben)
    pair()
    assert tables(ada) == []
    with later(15):
        pair()
        assert tables(ada) == [{"ada", "ben"}]


def test_one_owner_has_one_seat_in_a_rated_match(ada):
    bots = [sign_up(name, "bot", owner_id=ada.id) for name in ("one", "two")]
    enter(ada, *bots, rated=True, opponents="any")
    pair()
    assert [tables(account) for account in (ada, *bots)] == [[], [], []]
    enter(*bots)
    pair()
    assert tables(bots[0]) == [{"one", "two"}]


def test_a_lapsed_entry_is_dropped_unpaired(ada, ben):
    enter(ada)
    with later(61):
        enter(ben)
        pair()
        assert tables(ben) == []
        entries.forget_expired()
    assert Entry.objects.get().account_id == ben.id


def test_a_suspended_account_is_passed_over(ada, ben, cleo):
    enter(ada, ben, cleo)
    Account.objects.filter(id=ada.id).update(suspended=True)
    pair()
    assert tables(ben) == [{"ben", "cleo"}]


def test_an_account_at_its_quota_keeps_waiting_and_holds_nobody_up(ada, ben, cleo, monkeypatch):
    monkeypatch.setitem(quotas.QUOTAS, "running_matches", quotas.Quota(1, "matches"))
    ada.create()
    enter(ada, ben, cleo)
    pair()
    assert tables(ben) == [{"ben", "cleo"}]
    assert len(ada.all("/queue")) == 1


def test_sweepers_at_once_seat_each_entry_once(committed_db):
    people = [sign_up(f"player{number}") for number in range(20)]
    enter(*people)

    def sweep_until_empty(_):
        try:
            while Entry.objects.exists():
                pair()
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(sweep_until_empty, range(4)))
    assert [len(tables(person)) for person in people] == [1] * 20


def test_a_renewal_that_names_its_entry_never_asks_for_a_second_match(ada, ben):
    entry = ada.post("/queue", {"game": "ninjato"})
    renewal = {"game": "ninjato", "renews": entry["id"]}
    with later(30):
        renewed = ada.post("/queue", renewal)
    assert renewed["id"] == entry["id"]
    assert renewed["expires_at"] > entry["expires_at"]
    assert ben.refused("POST", "/queue", renewal)["code"] == "not_found"
    enter(ben)
    pair()
    assert ada.refused("POST", "/queue", renewal)["code"] == "not_found"
    assert ada.all("/queue") == []


def test_a_pool_whose_game_raises_holds_up_no_other(ada, ben, cleo, monkeypatch, caplog):
    for player in (ada, ben):
        player.post("/queue", {"game": "strawberry-ninja", "players": 2})
    for player in (ada, ben, cleo):
        player.post("/queue", {"game": "ninjato", "players": 3})
    create = pairing.create_paired
    monkeypatch.setattr(
        pairing, "create_paired", lambda game, *more: create(game, *more) if game == "ninjato" else 1 / 0
    )
    pair()
    assert [match["game"] for match in ada.all("/matches")] == ["ninjato"]
    assert (len(ada.all("/queue")), "`pairing` failed" in caplog.text) == (1, True)
