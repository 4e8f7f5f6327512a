"""A problem names its exact cause, and the values in its sentence, for a program."""

import re
from typing import get_args

import pytest

from api.openapi.openapi import document
from games.engine.reasons import Reason
from tests.support.accounts import new_guest
from tests.support.environment import ROOT

MATCH = {"game": "ninjato", "seats": ["me", "ai"]}


@pytest.mark.parametrize(
    ("change", "reason", "params"),
    [
        ({"rated": True}, "guest_in_rated_match", {}),
        ({"seats": ["me"]}, "wrong_number_of_seats", {"game": "ninjato", "least": 2, "most": 4, "given": 1}),
        ({"seed": "s" * 200}, "too_long", {"most": 128, "of": "characters"}),
        ({"seed": 5}, "wrong_type", {"expected": "str", "given": "int"}),
        ({"visibility": "secret"}, "not_a_choice", {"choices": ["public", "unlisted", "private"]}),
        ({"colour": "red"}, "unknown_field", {"field": "colour"}),
    ],
)
def test_a_fault_in_a_body(db, change, reason, params):
    problem = new_guest().refused("POST", "/matches", MATCH | change)
    for each in (problem, *problem["errors"]):
        assert (each["reason"], each["params"]) == (reason, params)


def test_a_fault_in_a_query_and_a_refusal_of_a_command(ada):
    def cause(*request):
        problem = ada.refused(*request)
        return problem["code"], problem["reason"], problem["params"]

    match = ada.create()
    path, version = f"/matches/{match['id']}", match["version"]
    assert cause("GET", "/matches?limit=999") == ("invalid_request", "out_of_range", {"most": 200})
    assert cause("GET", "/players/nobody") == ("not_found", "no_such_player", {"name": "nobody"})
    assert cause("POST", f"{path}/undo", {"version": version}) == ("cannot_undo", "undo_not_yours", {})
    late = {"version": version + 1, "action": match["legal_actions"][0]}
    assert cause("POST", f"{path}/actions", late) == ("stale_version", "stale_version", {"version": version})


def test_the_document_lists_the_reasons_and_each_is_in_use():
    listed = document()["components"]["schemas"]["Problem"]["properties"]["reason"]["x-extensible-enum"]
    assert set(listed) == set(get_args(Reason))
    files = [file for folder in ("api", "games", "server") for file in (ROOT / folder).rglob("*.py")]
    source = "".join(file.read_text() for file in files if file.name != "reasons.py")
    assert set(listed) - set(re.findall(r'"(\w+)"', source)) == set()
