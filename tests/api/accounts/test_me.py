import re
from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from games.refusal import Refusal
from server.accounts.models import Account, Token
from server.matches.commands import creation, seats, withdrawal
from server.notices.webhooks.models import Destination
from server.queue.models import Entry
from tests.support.accounts import (
    PASSWORD,
    at_once,
    cheap_passwords,  # noqa: F401
    log_in,
    narrowed,
    new_bot,
    new_guest,
    register,
)
from tests.support.client import Api
from tests.support.receiver import dns  # noqa: F401

NEW = "battery staple"
CONFIRMED = {"current_password": PASSWORD}


@pytest.fixture
def ada(db):
    return register("ada")


def can_log_in(username, password):
    return Api().send("POST", "/login", {"username": username, "password": password}).status_code == 200


def play_until_each_has_decided(match, *players):
    decided = set()
    while len(decided) < len(players):
        decided.add(seat := match["to_act"])
        match = players[seat].act(players[seat].read(match))
    return match


def test_a_new_name_frees_the_old_one(ada):
    assert ada.call("PATCH", "/me", {"username": "Lovelace"})["username"] == "Lovelace"
    assert log_in("lovelace").id == ada.id
    assert register("ada").id != ada.id


@pytest.mark.parametrize("change", [{}, {"username": "ada"}, {"username": "ADA"}])
def test_your_own_name_is_not_taken_from_you(ada, change):
    assert ada.call("PATCH", "/me", change)["username"] == change.get("username", "ada")


@pytest.mark.parametrize(
    ("name", "code"), [("BEN", "name_taken"), ("admin", "name_taken"), ("<i>", "invalid_request")]
)
def test_a_refused_name_changes_nothing_else(ada, ben, name, code):
    other_login = log_in("ada")
    assert ada.refused("PATCH", "/me", {"username": name, "password": NEW, **CONFIRMED})["code"] == code
    assert other_login.get("/me")["username"] == "ada"
    assert can_log_in("ada", PASSWORD)


def test_a_routine_new_password_ends_other_logins_and_nothing_else(ada):
    other_login, program, robo = log_in("ada"), narrowed(ada, "play"), new_bot(ada, "robo")
    ada.call("PATCH", "/me", {"password": NEW, "keep_tokens": True, **CONFIRMED})
    assert [each.send("GET", "/me").status_code for each in (other_login, ada, program, robo)] == [401] + [
        200
    ] * 3
    assert (can_log_in("ada", PASSWORD), can_log_in("ada", NEW)) == (False, True)


@pytest.mark.parametrize(("method", "body"), [("PATCH", {"password": NEW}), ("DELETE", {})])
def test_a_token_alone_cannot_change_the_password_or_erase(ada, method, body):
    assert ada.refused(method, "/me", body)["errors"][0]["pointer"] == "/current_password"
    codes = [ada.refused(method, "/me", {**body, "current_password": "guess"})["code"] for _ in range(11)]
    assert codes == ["forbidden"] * 10 + ["rate_limited"]
    assert ada.get("/me")["username"] == "ada"


def test_a_guest_becomes_a_player_and_keeps_its_matches(db):
    guest = new_guest()
    match = guest.create()
    account = guest.call("PATCH", "/me", {"username": "ada", "password": PASSWORD})
    assert (account["id"], account["username"], account["kind"]) == (guest.id, "ada", "player")
    seat = log_in("ada").read(match)["seats"][0]
    assert (seat["account_id"], seat["name"], seat["kind"]) == (guest.id, "ada", "player")


def test_a_guest_that_only_takes_a_name_stays_a_guest(db):
    assert new_guest().call("PATCH", "/me", {"username": "ada"})["kind"] == "guest"


def test_a_guests_narrow_token_cannot_widen_itself_through_a_password(db):
    guest = new_guest()
    tomorrow = (timezone.now() + timedelta(days=1)).isoformat()
    for narrow in (narrowed(guest, "manage"), narrowed(guest, "manage", "play", expires_at=tomorrow)):
        assert narrow.refused("PATCH", "/me", {"password": NEW})["code"] == "insufficient_scope"


def test_a_guest_is_erased_without_a_password(db):
    guest = new_guest()
    assert guest.send("DELETE", "/me").status_code == 204
    assert guest.refused("GET", "/me")["code"] == "unauthenticated"


def test_erasure_leaves_nothing_of_a_person_or_their_bots_but_ids(ada, nobody):
    robo = new_bot(ada, "robo")
    for bot in (None, "robo"):
        ada.post("/webhooks", {"url": "https://hooks.test/", "bot": bot})
    for account in (ada, robo):
        account.post("/queue", {"game": "ninjato", "players": 4})
    ada.call("DELETE", "/me", CONFIRMED)
    assert set(Account.objects.values_list("id", "username", "password")) == {
        (each.id, None, "") for each in (ada, robo)
    }
    assert not any(model.objects.exists() for model in (Token, Destination, Entry))
    assert nobody.refused("GET", "/players/ada")["code"] == "not_found"
    assert not can_log_in("ada", PASSWORD)
    assert [register(name).username for name in ("ada", "robo")] == ["ada", "robo"]


def test_erasure_gives_up_every_match_and_leaves_them_whole_for_others(ada, ben):
    robo = new_bot(ada, "robo")
    running = []
    for account in (ada, robo):
        match = account.do(ben.create(seats=["me", f"@{account.username}"]), "join")
        running.append(play_until_each_has_decided(match, ben, account))
    created, invited = ada.create(seats=["me", "@ben"]), ben.create(seats=["me", "@ada"])
    joined = ada.do(ben.create(seats=["me", "open", "open"]), "join")
    before = [ben.events(match, "&include=state") for match in running]

    ada.call("DELETE", "/me", CONFIRMED)

    for match, earlier in zip(running, before, strict=True):
        ended = ben.read(match)
        assert (ended["status"], ended["result"]["reason"]) == ("finished", "forfeit")
        replayed = ben.events(match, "&include=state")[: len(earlier)]
        assert [{**event, "text": ""} for event in replayed] == [{**event, "text": ""} for event in earlier]
        told = str([ended, ben.events(match), ben.get(f"/matches/{match['id']}/export")])
        assert not re.search(r"\b(ada|robo)\b", told)
    assert [ben.read(match)["status"] for match in (created, invited)] == ["aborted", "aborted"]
    assert [seat["status"] for seat in ben.read(joined)["seats"]] == ["playing", "open", "open"]


def test_an_erasure_that_fails_at_the_last_loses_nothing(ada, monkeypatch):
    robo, match = new_bot(ada, "robo"), ada.create()

    def withdraw_and_fail(*account_ids, withdraw=withdrawal.withdraw):
        withdraw(*account_ids)
        raise RuntimeError

    monkeypatch.setattr(withdrawal, "withdraw", withdraw_and_fail)
    assert ada.refused("DELETE", "/me", CONFIRMED)["code"] == "internal_error"
    assert [each.get("/me")["username"] for each in (ada, robo)] == ["ada", "robo"]
    assert ada.read(match)["status"] == "running"


def test_no_match_made_during_an_erasure_is_left_running(committed_db):
    guest = new_guest()
    create = partial(guest.send, "POST", "/matches", {"game": "ninjato", "seats": ["me", "me"]})
    erased, *made = at_once([partial(guest.send, "DELETE", "/me"), *[create] * 10])
    assert erased.status_code == 204
    assert {answer.status_code for answer in made} <= {201, 401}
    assert {Api().read(answer.json())["status"] for answer in made if answer.status_code == 201} <= {
        "aborted"
    }


def test_a_request_admitted_just_before_an_erasure_seats_nobody(ada, ben):
    match = ben.create(seats=["me", "open"])
    ada.call("DELETE", "/me", CONFIRMED)
    with pytest.raises(Refusal, match="erased"):
        creation.create(ada.id, "ninjato", ["me", "me"])
    with pytest.raises(Refusal, match="erased"):
        seats.join(ada.id, match["id"])
