from datetime import timedelta
from functools import partial

import pytest
import time_machine
from django.utils import timezone

from server.accounts import moderation, passwords, people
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


def attempt(password, address="192.0.2.1", username="ada"):
    return Api().send("POST", "/login", {"username": username, "password": password}, address=address)


def test_logging_in_gives_another_token_with_every_scope(db):
    first = register("Ada")
    second = log_in("aDA")
    assert (second.id, second.username) == (first.id, "Ada")
    assert [row["scopes"] for row in second.all("/tokens")] == [["read", "play", "manage"]] * 2


def test_every_failed_login_reads_the_same(db):
    ada, guest = register("ada"), new_guest()
    new_bot(ada, "robo")
    tries = [("ada", "wrong"), ("nobody", PASSWORD), (guest.username, ""), ("robo", ""), ("<é>", "x" * 9999)]
    answers = [attempt(password, username=username) for username, password in tries]
    assert {(answer.status_code, answer.content) for answer in answers} == {(401, answers[0].content)}


def test_a_password_may_be_typed_on_another_keyboard(nobody):
    nobody.post("/accounts", {"username": "ada", "password": "caf\u00e9 au lait"})
    assert attempt("cafe\u0301 au lait").status_code == 200


def test_logging_out_revokes_that_token_alone(db):
    first, second = register("ada"), log_in("ada")
    assert first.send("POST", "/logout").status_code == 204
    assert first.refused("GET", "/me")["code"] == "unauthenticated"
    assert second.get("/me")["username"] == "ada"


def test_the_login_unused_for_longest_makes_way(db, monkeypatch):
    monkeypatch.setattr(people, "MOST_LOGINS", 2)
    used = register("ada")
    program, idle = narrowed(used, "play"), log_in("ada")
    with time_machine.travel(timezone.now() + timedelta(hours=1)):
        used.get("/me")
        new = log_in("ada")
        assert [each.send("GET", "/me").status_code for each in (used, program, new, idle)] == [200] * 3 + [
            401
        ]


def test_a_login_that_races_a_new_password_loses(db, monkeypatch):
    register("ada")

    def right_but_overtaken(*arguments):
        moderation.reset_password("ada", "another password")
        return True

    monkeypatch.setattr(passwords, "is_right", right_but_overtaken)
    assert attempt(PASSWORD).status_code == 401


def test_wrong_passwords_shut_out_one_address_for_a_while(db):
    register("ada")
    assert [attempt("wrong").status_code for _ in range(11)] == [401] * 10 + [429]
    refused = attempt(PASSWORD)
    assert (refused.json()["code"], refused["RateLimit"][:21]) == ("rate_limited", '"wrong_passwords";r=0')
    assert attempt(PASSWORD, "192.0.2.2").status_code == 200
    with time_machine.travel(timezone.now() + timedelta(seconds=int(refused["Retry-After"]))):
        assert attempt(PASSWORD).status_code == 200


def test_right_passwords_are_not_counted_as_guesses(db):
    register("ada")
    assert {attempt(PASSWORD).status_code for _ in range(15)} == {200}


def test_guesses_from_many_addresses_are_slowed_but_never_lock_the_owner_out(db):
    register("ada")
    for number in range(50):
        assert attempt("wrong", f"198.51.100.{number}").status_code == 401
    assert [attempt("wrong", "198.51.100.99").status_code for _ in range(3)] == [401, 401, 429]
    assert [attempt(password).status_code for password in ("typo", PASSWORD, PASSWORD)] == [401, 200, 200]


def test_one_address_cannot_try_one_password_on_many_names(db):
    statuses = [attempt("password", username=f"name{number}").status_code for number in range(31)]
    assert statuses == [401] * 30 + [429]


def test_guesses_sent_at_once_are_all_counted(committed_db):
    register("ada")
    answers = at_once([partial(attempt, f"guess {number}") for number in range(20)])
    assert sorted(answer.status_code for answer in answers) == [401] * 10 + [429] * 10


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer ", "Basic YWRh", "tatami_x", "Bearer \u00e9"])
def test_a_malformed_authorization_is_refused(nobody, header):
    response = nobody.send("GET", "/me", headers={"Authorization": header})
    assert (response.status_code, response["WWW-Authenticate"]) == (401, "Bearer")
