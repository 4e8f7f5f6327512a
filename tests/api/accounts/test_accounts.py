from functools import partial

import pytest
from django.db import connection

from tests.support.accounts import PASSWORD, at_once, cheap_passwords, new_guest, register  # noqa: F401
from tests.support.client import Api


def refusal(username, password=PASSWORD):
    return Api().refused("POST", "/accounts", {"username": username, "password": password})


def test_a_player_signs_up_and_is_known_by_the_token(nobody):
    response = nobody.send("POST", "/accounts", {"username": "Ada", "password": PASSWORD})
    made = response.json()
    assert response.status_code == 201
    assert (made["account"]["username"], made["account"]["kind"]) == ("Ada", "player")
    assert made["account"]["created_at"].endswith("Z")
    assert made["token"].startswith("tatami_")
    assert Api(made["token"]).get("/me") == made["account"]


@pytest.mark.parametrize("body", [{}, None])
def test_a_guest_gets_a_generated_name(nobody, body):
    account = nobody.post("/accounts", body)["account"]
    assert account["kind"] == "guest"
    assert account["username"].startswith("guest-")


def test_a_generated_name_that_is_taken_is_drawn_again(db, monkeypatch):
    drawn = iter(["guest-2", "guest-2", "guest-3"])
    monkeypatch.setattr("server.accounts.names.made_up", lambda _: next(drawn))
    assert [new_guest().username, new_guest().username] == ["guest-2", "guest-3"]


def test_a_dead_token_does_not_stand_in_the_way_of_a_new_account(db):
    assert Api("tatami_revoked").post("/accounts", {})["account"]["kind"] == "guest"


@pytest.mark.parametrize(("given", "missing"), [("username", "password"), ("password", "username")])
def test_half_a_sign_up_names_the_other_half(nobody, given, missing):
    assert nobody.refused("POST", "/accounts", {given: "something"})["errors"][0]["pointer"] == f"/{missing}"


@pytest.mark.parametrize(
    "name",
    ["", "a", "a" * 33, "<b>ada</b>", "ada lee", "ada\n", "@ada", "ai:hard", "-ada", "a/b",
     "\u0430da", "zo\u00eb", "\uff41da", "a\u200bda", "\u212aim", "ada\x00", "ada\ud800", 7, True],
)  # fmt: skip
def test_a_name_is_plain_ascii(db, name):
    problem = refusal(name)
    assert (problem["code"], problem["errors"][0]["pointer"]) == ("invalid_request", "/username")


@pytest.mark.parametrize(
    "twin", ["molly-k", "MOLLY-K", "M0lly-K", "Mo11y-K", "MoIIy-K", "rnolly-k", "Molly_K", "RN0I1Y_k"]
)
def test_a_name_that_looks_like_another_is_taken(db, twin):
    register("Molly-K")
    assert refusal(twin)["code"] == "name_taken"


@pytest.mark.parametrize(
    "name",
    ["AI", "Hard-AI", "ai_easy", "HardAl", "medium-ai-2", "guest", "Guest-12", "guest_ada", "guest42",
     "admin", "Adrn1n", "Tatami", "tatami-support", "0perator", "me", "open", "deleted"],
)  # fmt: skip
def test_a_name_that_passes_for_the_ai_a_guest_or_the_operator_is_reserved(db, name):
    problem = refusal(name)
    assert problem["code"] == "name_taken"
    assert "reserved" in problem["detail"]


@pytest.mark.parametrize("name", ["Ali", "aiko", "hardy", "Mel", "guestimate", "easy-rider", "42", "Bo"])
def test_a_name_that_only_starts_like_a_reserved_one_is_free(db, name):
    assert register(name).username == name


@pytest.mark.parametrize("password", ["", "seven 7", "x" * 257])
def test_a_password_has_a_sensible_length(db, password):
    assert refusal("ada", password)["errors"] == [
        {
            "pointer": "/password",
            "detail": "A password is 8 to 256 characters long.",
            "reason": "wrong_password_length",
            "params": {"least": 8, "most": 256},
        }
    ]


def test_of_many_who_want_one_name_at_once_one_gets_it(committed_db):
    bodies = [{"username": name, "password": PASSWORD} for name in ["milo", "MILO", "m1l0", "rnilo"] * 2]
    answers = at_once([partial(Api().send, "POST", "/accounts", body) for body in bodies])
    assert sorted(answer.status_code for answer in answers) == [201] + [409] * 7


def test_a_copy_of_the_database_holds_no_token_or_password(db):
    ada = register("ada")
    random_part = ada.token.removeprefix("tatami_")
    copy = ""
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f'SELECT t::text FROM "{table}" t')
            copy += "".join(row for (row,) in cursor.fetchall())
        cursor.execute("SELECT encode(digest, 'hex') FROM token")
        [(digest,)] = cursor.fetchall()
    assert ada.id in copy
    assert not any(each in copy or each.encode().hex() in copy for each in (random_part, PASSWORD))
    assert Api(digest).refused("GET", "/me")["code"] == "unauthenticated"
