"""Seats asked for as `me:NAME`."""

import json

import pytest

from tests.support.matches import all_decided, exported


def labels(match):
    return [seat["label"] for seat in match["seats"]]


def test_nicknames_are_in_every_sentence_for_their_giver_and_for_nobody_else(ada, ben, nobody):
    match = ada.create(seats=["me:Oma Änne", "me: Tim ", "@ben"], visibility="public", seed="nicknames")
    assert labels(match) == ["Oma Änne", "Tim", "ben"]
    match = all_decided(ben.do(match, "join"), ada, ben)
    assert labels(ada.get("/matches?mine=true")["results"][0]) == ["Oma Änne", "Tim", "ben"]
    told = ada.events(match, "&include=labels")
    assert all(any("Tim" in event[part] for event in told) for part in ("text", "prompt", "summary"))

    ada.do(match, "resign")
    assert labels(ben.read(match)) == labels(nobody.read(match)) == ["ada (1)", "ada (2)", "ben"]
    assert "Oma" not in json.dumps([ben.events(match, "&include=labels"), exported(ada, match)])


def test_a_rematch_keeps_them_and_a_fork_takes_its_own(ada, ben):
    match = ben.do(ada.create(seats=["me:Kim", "me:Kim", "@ben"]), "join")
    ada.do(all_decided(match, ada, ben), "resign")
    assert labels(ada.read(ben.do(match, "rematch"))) == ["Kim (1)", "Kim (2)", "ben"]
    fork = ada.do(match, "fork", {"at": match["version"], "seats": ["me", "me:Lou", "ai:easy"]})
    assert labels(fork) == ["ada", "Lou", "Easy AI"]


@pytest.mark.parametrize(
    ("name", "reason"), [(" ", "blank_text"), ("a\x1bb", "control_character"), ("n" * 33, "too_long")]
)
def test_a_bad_one_is_refused_at_its_seat(ada, name, reason):
    [fault] = ada.refused("POST", "/matches", {"game": "ninjato", "seats": ["me", f"me:{name}"]})["errors"]
    assert (fault["pointer"], fault["reason"]) == ("/seats/1", reason)
