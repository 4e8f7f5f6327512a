from datetime import datetime, timedelta

import pytest
import time_machine
from django.utils import timezone

from tests.support.fixtures import sign_up

NINJATO = {"game": "ninjato"}


def lifetime(entry):
    return datetime.fromisoformat(entry["expires_at"]) - datetime.fromisoformat(entry["created_at"])


def test_an_entry_has_defaults_and_is_listed_to_its_account_alone(ada, ben):
    response = ada.send("POST", "/queue", NINJATO)
    entry = response.json()
    assert response.status_code == 201
    assert entry == entry | {"players": 2, "rated": False, "pace": "live", "opponents": "humans"}
    assert lifetime(entry) == timedelta(minutes=1)
    assert (ada.all("/queue"), ben.all("/queue")) == ([entry], [])


def test_a_bot_waits_for_bots_by_default(ada):
    assert sign_up("adabot", "bot", owner_id=ada.id).post("/queue", NINJATO)["opponents"] == "bots"


def test_posting_again_renews_the_entry_in_its_place(ada):
    first = ada.post("/queue", NINJATO)
    with time_machine.travel(timezone.now() + timedelta(seconds=50)):
        response = ada.send("POST", "/queue", NINJATO | {"opponents": "humans"})
    renewed = response.json()
    assert response.status_code == 200
    assert (renewed["id"], renewed["created_at"]) == (first["id"], first["created_at"])
    assert lifetime(renewed) >= timedelta(seconds=110)


def test_a_lapsed_entry_is_gone_and_posting_starts_anew(ada):
    first, daily = ada.post("/queue", NINJATO), ada.post("/queue", NINJATO | {"pace": "daily"})
    with time_machine.travel(timezone.now() + timedelta(seconds=61)):
        assert ada.all("/queue") == [daily]
        assert ada.post("/queue", NINJATO)["id"] != first["id"]


def test_entries_are_withdrawn_one_by_one_or_all(ada, ben):
    first, *others = (ada.post("/queue", NINJATO | {"players": players}) for players in (2, 3, 4))
    bens = ben.post("/queue", NINJATO)

    assert ben.refused("DELETE", f"/queue/{first['id']}")["code"] == "not_found"
    assert ada.send("DELETE", f"/queue/{first['id']}").status_code == 204
    assert ada.all("/queue?limit=1") == sorted(others, key=lambda entry: entry["id"])
    assert ada.send("DELETE", "/queue").status_code == 204
    assert (ada.all("/queue"), ben.all("/queue")) == ([], [bens])


@pytest.mark.parametrize(
    ("body", "pointer"),
    [
        ({"game": "chess"}, "/game"),
        (NINJATO | {"players": 5}, "/players"),
        (NINJATO | {"players": True}, "/players"),
        ({"game": "strawberry-ninja", "players": 1}, "/players"),
        ({"game": "strawberry-ninja", "rated": True}, "/rated"),
        (NINJATO | {"pace": "blitz"}, "/pace"),
        (NINJATO | {"opponents": "cats"}, "/opponents"),
    ],
)
def test_a_bad_entry_is_refused_by_field(ada, body, pointer):
    assert ada.refused("POST", "/queue", body)["errors"][0]["pointer"] == pointer


def test_a_guest_may_wait_only_for_an_unrated_match(db):
    guest = sign_up("guest-1", "guest")
    assert guest.refused("POST", "/queue", NINJATO | {"rated": True})["code"] == "forbidden"
    assert guest.post("/queue", NINJATO)["opponents"] == "humans"
