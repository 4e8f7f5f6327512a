import hashlib
import re

import pytest

from server.accounts import quotas
from server.matches.commands import idempotency, playing
from server.matches.models import IdempotencyKey
from tests.support.fixtures import sign_up
from tests.support.matches import types

DEFAULT_CLOCK = {"move_seconds": 259200, "bank_seconds": 0, "on_timeout": "autoplay"}
NINJATO = {"game": "ninjato", "seats": ["me", "ai"]}


def test_a_full_match_starts_at_once_with_its_defaults(ada):
    response = ada.send("POST", "/matches", NINJATO)
    match = response.json()
    assert (response.status_code, response["Location"]) == (201, f"/api/v1/matches/{match['id']}")
    expected = {
        "status": "running",
        "version": 2,
        "edition": "standard-1",
        "options": {},
        "clock": None,
        "visibility": "unlisted",
        "rated": False,
        "origin": "created",
        "creator_id": ada.id,
        "your_seats": [0],
        "viewer": 0,
        "seed": None,
        "result": None,
    }
    assert {name: match[name] for name in expected} == expected
    assert [(s["kind"], s["name"], s["level"]) for s in match["seats"]] == [
        ("player", "ada", None),
        ("ai", "Medium AI", "medium"),
    ]
    assert types(ada.events(match)) == ["created", "started"]


@pytest.mark.parametrize("other", ["open", "link", "@BEN"])
def test_a_match_with_others_waits_and_is_timed(ada, ben, other):
    match = ada.create(seats=["me", other])
    assert (match["status"], match["state"], match["to_act"], match["clock"]) == (
        "open",
        None,
        None,
        DEFAULT_CLOCK,
    )
    assert match["seats"][1]["status"] == ("invited" if other == "@BEN" else "open")


def test_options_and_clock_get_their_defaults(ada):
    match = ada.create("strawberry-ninja", ["me"], clock={"move_seconds": 5})
    assert match["options"] == {"difficult": False, "field": None}
    assert match["clock"] == DEFAULT_CLOCK | {"move_seconds": 5}


def test_a_chosen_seed_is_shown_and_a_generated_one_only_committed_to(ada, nobody):
    assert nobody.read(ada.create(seed="苺"))["seed"] == "苺"
    match = ada.create()
    seed = ada.do(match, "resign")["seed"]
    assert re.fullmatch("[0-9a-f]{64}", seed)
    assert hashlib.sha256(seed.encode()).hexdigest() == match["seed_commitment"]


@pytest.mark.parametrize(
    ("change", "pointer"),
    [
        ({"game": "chess"}, "/game"),
        ({"seats": ["me"]}, "/seats"),
        ({"seats": ["me"] * 5}, "/seats"),
        ({"seats": ["me", "ai:brutal"]}, "/seats/1"),
        ({"seats": ["me", "@nobody"]}, "/seats/1"),
        ({"seats": ["me", 1]}, "/seats/1"),
        ({"seats": ["me", "open"], "visibility": "private"}, "/seats/1"),
        ({"options": {"difficult": True}}, "/options/difficult"),
        ({"game": "strawberry-ninja", "options": {"difficult": 1}}, "/options/difficult"),
        ({"edition": "standard-0"}, "/edition"),
        ({"clock": {"move_seconds": 0}}, "/clock/move_seconds"),
        ({"clock": {"bank_seconds": 1209601}}, "/clock/bank_seconds"),
        ({"seed": "x" * 129}, "/seed"),
        ({"colour": "red"}, "/colour"),
        ({"rated": True, "game": "strawberry-ninja"}, "/rated"),
        ({"rated": True, "seed": "x"}, "/seed"),
        ({"rated": True, "visibility": "unlisted"}, "/visibility"),
        ({"rated": True, "seats": ["me", "me"]}, "/seats"),
        ({"rated": True, "seats": ["me", "ai", "ai:medium"]}, "/seats"),
    ],
)
def test_bad_settings_are_refused_by_name(ada, change, pointer):
    problem = ada.refused("POST", "/matches", NINJATO | change)
    assert (problem["code"], problem["errors"][0]["pointer"]) == ("invalid_request", pointer)
    assert ada.all("/matches") == []


def test_a_rated_match_is_public_and_keeps_out_guests_and_shared_owners(ada, ben):
    guest, bot = sign_up("visitor", "guest"), sign_up("adabot", "bot", owner_id=ada.id)
    assert "guest" in guest.refused("POST", "/matches", NINJATO | {"rated": True})["detail"]
    match = ada.create(seats=["me", "open"], rated=True)
    assert match["visibility"] == "public"
    for outsider in (guest, bot):
        assert outsider.refused("POST", f"/matches/{match['id']}/join")["code"] == "forbidden"
    assert ada.refused("POST", f"/matches/{match['id']}/join", {"seat": 1})["code"] == "forbidden"
    assert ben.do(match, "join")["status"] == "running"


def test_an_idempotency_key_makes_one_match_for_a_day(ada, ben, clock):
    first = ada.post("/matches", NINJATO, headers={"Idempotency-Key": "k"})
    again = ada.send("POST", "/matches", dict(reversed(NINJATO.items())), {"Idempotency-Key": '"k"'})
    assert (again.status_code, again.json()["id"], again["Idempotent-Replayed"]) == (201, first["id"], "true")
    other = NINJATO | {"seed": "x"}
    assert (
        ada.refused("POST", "/matches", other, headers={"Idempotency-Key": "k"})["code"]
        == "idempotency_key_reused"
    )
    assert ben.post("/matches", NINJATO, headers={"Idempotency-Key": "k"})["id"] != first["id"]
    clock.shift(24 * 3600)
    assert ada.post("/matches", other, headers={"Idempotency-Key": "k"})["id"] != first["id"]


def test_keys_are_swept_away_once_they_have_expired(ada, clock):
    for key in ("old", "new"):
        ada.post("/matches", NINJATO, headers={"Idempotency-Key": key})
        clock.shift(13 * 3600)
    idempotency.forget_expired()
    assert list(IdempotencyKey.objects.values_list("key", flat=True)) == ["new"]


def test_a_refused_request_does_not_use_up_its_key(ada):
    ada.refused("POST", "/matches", NINJATO | {"edition": "x"}, headers={"Idempotency-Key": "k"})
    assert ada.post("/matches", NINJATO, headers={"Idempotency-Key": "k"})["status"] == "running"


@pytest.mark.parametrize(
    ("quota", "seats"),
    [("running_matches", ["me", "me"]), ("ai_only_matches", ["ai", "ai"]), ("invitations", ["me", "@ben"])],
)
def test_quotas_count_only_unfinished_matches(ada, ben, monkeypatch, quota, seats):
    monkeypatch.setitem(quotas.QUOTAS, quota, quotas.Quota(2, "things"))
    first, _ = ada.create(seats=seats), ada.create(seats=seats)
    problem = ada.refused("POST", "/matches", NINJATO | {"seats": seats})
    assert (problem["code"], quota in problem["detail"]) == ("quota_exceeded", True)
    assert ben.create()["status"] == "running"
    playing.abort(first["id"])
    assert ada.create(seats=seats)["version"] >= 1
