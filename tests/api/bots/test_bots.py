from datetime import timedelta
from functools import partial

import time_machine
from django.utils import timezone

from tests.support.accounts import at_once, client_for, narrowed, new_bot, new_guest
from tests.support.fixtures import sign_up
from tests.support.receiver import dns  # noqa: F401


def test_a_bot_is_an_account_that_can_only_play(ada, ben):
    response = ada.send("POST", "/bots", {"username": "Robo"})
    account, robo = response.json()["account"], client_for(response.json())
    assert (response.status_code, account["username"], account["kind"]) == (201, "Robo", "bot")
    assert robo.get("/me") == account
    assert robo.create()["status"] == "running"
    assert robo.refused("POST", "/bots", {"username": "junior"})["code"] == "insufficient_scope"
    assert (ada.all("/bots"), ben.all("/bots")) == ([account], [])


def test_a_guest_cannot_own_one(db):
    assert new_guest().refused("POST", "/bots", {"username": "robo"})["code"] == "forbidden"


def test_its_name_follows_the_rules_for_people(ada):
    codes = [ada.refused("POST", "/bots", {"username": name})["code"] for name in ("ADA", "hard-ai", "a b")]
    assert codes == ["name_taken", "name_taken", "invalid_request"]


def test_a_new_token_replaces_the_old_one(ada):
    old = new_bot(ada, "robo")
    new = client_for(ada.post("/bots/ROBO/token"))
    assert old.refused("GET", "/me")["code"] == "unauthenticated"
    assert new.get("/me")["id"] == old.id


def test_of_tokens_replaced_at_once_one_is_left(committed_db):
    ada = sign_up("ada")
    new_bot(ada, "robo")
    made = at_once([partial(ada.post, "/bots/robo/token")] * 6)
    assert sorted(client_for(each).send("GET", "/me").status_code for each in made) == [200] + [401] * 5


def test_its_token_does_not_outlive_the_one_that_made_it(ada):
    end = timezone.now() + timedelta(hours=1)
    robo = new_bot(narrowed(ada, "manage", expires_at=end.isoformat()), "robo")
    with time_machine.travel(end):
        assert robo.refused("GET", "/me")["detail"] == "The token has expired."


def test_a_person_is_not_their_own_bot(ada):
    assert ada.refused("POST", "/bots/ada/token")["code"] == "not_found"
    assert ada.refused("DELETE", "/bots/ada")["code"] == "not_found"


def test_erasing_a_bot_ends_its_matches_and_webhooks_and_spares_its_owner(ada):
    robo = new_bot(ada, "robo")
    match = robo.create()
    own = ada.post("/webhooks", {"url": "https://hooks.test/"})
    ada.post("/webhooks", {"url": "https://hooks.test/", "bot": "robo"})
    assert ada.send("DELETE", "/bots/robo").status_code == 204
    assert robo.refused("GET", "/me")["code"] == "unauthenticated"
    assert ada.read(match)["status"] == "aborted"
    assert (ada.all("/bots"), [row["id"] for row in ada.all("/webhooks")]) == ([], [own["id"]])


def test_erasing_a_bot_makes_room_in_the_quota(ada):
    for letter in "abcdefghjkmnopqrstuv":
        new_bot(ada, f"robo-{letter}")
    assert ada.refused("POST", "/bots", {"username": "extra"})["code"] == "quota_exceeded"
    ada.call("DELETE", "/bots/robo-a")
    assert new_bot(ada, "extra").username == "extra"
