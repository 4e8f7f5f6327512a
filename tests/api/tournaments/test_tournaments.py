from itertools import combinations

import pytest

from server.accounts import quotas
from server.accounts.models import Account
from tests.support.accounts import new_bot, new_guest
from tests.support.fixtures import sign_up
from tests.support.matches import lines
from tests.support.tournaments import (
    create,
    do,
    move_on,
    pairings,
    play_out,
    read,
    refused,
    running,
    started,
    table,
)

NEW = {"name": "Winter cup", "game": "ninjato", "format": "round_robin"}


def test_the_defaults_and_a_repeated_request(ada):
    first, again = (ada.send("POST", "/tournaments", NEW, {"Idempotency-Key": "k"}) for _ in range(2))
    assert (first.status_code, again.json(), again["Idempotent-Replayed"]) == (201, first.json(), "true")
    expected = NEW | {"seats": 2, "rounds": None, "matches_per_pairing": 1, "entrants": "humans", "ai": []}
    expected |= {"at_once": 4, "visibility": "public", "rated": False, "starts_at": None, "invite": None}
    expected |= {"organizer_id": ada.id, "status": "open", "round": 0}
    cup = ada.get(first["Location"])
    assert ({name: cup[name] for name in expected}, cup["clock"]["move_seconds"]) == (expected, 60)


@pytest.mark.parametrize(
    "wrong",
    [
        {"name": " "},
        {"game": "strawberry-ninja"},
        {"game": "chess"},
        {"format": "ladder"},
        {"seats": 3},
        {"rounds": 3},
        {"ai": ["easy", "easy"]},
        {"clock": None},
        {"at_once": 0},
        {"visibility": "unlisted", "rated": True},
        {"starts_at": "2001-01-01T00:00:00Z"},
        {"starts_at": "9999-01-01T00:00:00Z"},
        {"prize": 1},
    ],
)
def test_a_wrong_setting_is_named(ada, wrong):
    problem = ada.refused("POST", "/tournaments", NEW | wrong)
    assert (problem["status"], problem["errors"][0]["pointer"]) == (400, f"/{next(iter(wrong))}")


def test_a_round_robin_from_entry_to_the_last_result(ada, ben, cleo, nobody):
    cup = create(ada, ada, ben, ben, cleo, matches_per_pairing=2, rated=True)
    assert (do(ada, cup, "start")["status"], do(ada, cup, "start")["round"]) == ("running", 1)
    move_on()
    [match] = running(nobody, cup)
    assert (match["origin"], match["rated"], match["clock"]) == ("tournament", True, cup["clock"])
    play_out(cup, ben, cleo, ada)

    assert (read(nobody, cup)["status"], read(nobody, cup)["rounds"]) == ("finished", 3)
    rows = nobody.all(f"/tournaments/{cup['id']}/standings?limit=2")
    shown = [(row["rank"], row["name"], row["points"], row["played"], row["performance"]) for row in rows]
    assert shown == [(1, "ben", 4, 4, 1), (2, "cleo", 2, 4, 0.5), (3, "ada", 0, 4, 0)]
    assert rows[1]["tie_breaks"] == {"head_to_head": 0, "sonneborn_berger": 0, "wins": 2}
    assert rows[1]["interval"] == [0.091, 0.909]
    rounds = nobody.all(f"/tournaments/{cup['id']}/rounds?limit=1")
    assert sorted(each["byes"][0]["name"] for each in rounds) == ["ada", "ben", "cleo"]
    assert nobody.all(f"/tournaments/{cup['id']}/rounds?round=2") == [rounds[1]]
    for pairing in pairings(nobody, cup):
        first, second = pairing["matches"]
        assert [seat["account_id"] for seat in nobody.read(first)["seats"]] == second["seats"][::-1]
    assert refused(ada, cup, "cancel") == refused(ben, cup, "leave") == "tournament_ended"


def test_who_may_enter_and_who_may_command(ada, ben, cleo):
    bot, guest = new_bot(ben, "robo"), new_guest()
    assert guest.refused("POST", "/tournaments", NEW)["code"] == "forbidden"
    people, bots = create(ada, guest), create(ada, entrants="bots")
    assert refused(bot, people, "join") == refused(ben, people, "join", {"bot": "robo"}) == "forbidden"
    assert refused(ben, bots, "join") == refused(guest, create(ada, rated=True), "join") == "forbidden"
    assert refused(cleo, bots, "join", {"bot": "robo"}) == "not_found"
    assert do(ben, bots, "join", {"bot": "robo"})["entrant_count"] == do(bot, bots, "join")["entrant_count"]
    assert [cup["id"] for cup in ben.all("/tournaments?mine=true")] == [bots["id"]]
    assert do(ben, bots, "leave", {"bot": "robo"})["entrant_count"] == 0

    assert refused(ada, people, "start") == "too_few_entrants"
    assert {refused(guest, people, verb) for verb in ("start", "cancel")} == {"forbidden"}
    assert refused(ada, people, "remove", {"username": "ben"}) == "not_found"
    do(ben, people, "join")
    do(ada, people, "remove", {"username": "ben"})
    ada.post("/blocks", {"username": "cleo"})
    assert refused(ben, people, "join") == refused(cleo, people, "join") == "forbidden"
    do(ada, people, "join")
    do(ada, people, "start")
    assert refused(sign_up("late"), people, "join") == "tournament_not_open"
    assert [cup["id"] for cup in ben.all("/tournaments?status=running&game=ninjato")] == [people["id"]]


def test_quotas_and_room(ada, ben, cleo, monkeypatch):
    for name in ("tournaments", "tournament_entries"):
        monkeypatch.setitem(quotas.QUOTAS, name, quotas.Quota(1, name))
    monkeypatch.setattr("games.tournament.settings.MOST_ENTRANTS", 2)
    first, second = create(ada, ada, cleo), create(ben)
    assert (
        ada.refused("POST", "/tournaments", NEW)["code"] == refused(cleo, second, "join") == "quota_exceeded"
    )
    assert refused(ben, first, "join") == "seat_taken"
    do(ada, first, "cancel")
    assert (create(ada)["status"], do(cleo, second, "join")["entrant_count"]) == ("open", 1)


def test_a_private_one_and_its_matches_are_for_its_members_and_its_invite(ada, ben, cleo, nobody):
    stranger = sign_up("dan")
    cup = create(ada, ben, cleo, visibility="private")
    assert refused(stranger, cup, "join") == refused(stranger, cup, "join", {"invite": "é"}) == "not_found"
    assert (
        read(ben, cup)["invite"] is nobody.get(f"/tournaments/{cup['id']}?invite={cup['invite']}")["invite"]
    )
    do(ada, cup, "start")
    move_on()
    [match] = running(ada, cup)
    assert (ada.read(match)["viewer"], ben.read(match)["invite"]) == (None, None)
    assert nobody.read(match, f"?invite={cup['invite']}")["visibility"] == "private"
    assert stranger.refused("GET", f"/matches/{match['id']}")["code"] == "not_found"
    ben.do(match, "resign")
    exports = f"/exports?tournament={cup['id']}"
    assert [export["id"] for export in lines(ada.send("GET", exports))] == [match["id"]]
    assert cup["invite"] not in str(lines(ben.send("GET", exports)))
    assert lines(stranger.send("GET", exports)) == stranger.all(f"/matches?tournament={cup['id']}") == []
    assert stranger.all("/tournaments") == []


def test_an_unlisted_one_shows_its_matches_to_whoever_has_its_id(ada, ben, nobody):
    cup = started(ada, ada, ben, visibility="unlisted")
    assert (len(running(nobody, cup)), nobody.all("/tournaments"), nobody.all("/matches")) == (1, [], [])


def test_bots_play_several_at_once_and_those_of_one_owner_meet_unrated(ada, ben):
    bots = [new_bot(ada, "one"), new_bot(ada, "two"), new_bot(ben, "three")]
    cup = started(ada, *bots, entrants="bots", rated=True, at_once=2)
    rated = {
        frozenset(seat["name"] for seat in match["seats"]): match["rated"] for match in running(ada, cup)
    }
    assert rated == {frozenset(pair): "three" in pair for pair in combinations(["one", "two", "three"], 2)}


def test_a_cancelled_one_starts_nothing_more_but_takes_the_results_under_way(ada, ben, cleo):
    cup = started(ada, ada, ben, cleo)
    assert (do(ada, cup, "cancel")["status"], do(ada, cup, "cancel")["matches_running"]) == ("cancelled", 1)
    play_out(cup, ada, ben, cleo)
    assert sum(row["points"] for row in table(ada, cup).values()) == 1
    assert len(ada.all(f"/matches?tournament={cup['id']}")) == 1


def test_the_name_is_hidden_while_its_organizer_is_suspended(ada, ben):
    cup = create(ada)
    Account.objects.filter(id=ada.id).update(suspended=True)
    assert read(ben, cup)["name"] == "Unnamed tournament"
