"""`ai:expert` is a seat only in the games that list it."""

import subprocess
import sys

import pytest

from events.workers import Worker
from games.refusal import Refusal
from server.accounts import names
from tests.support.fixtures import sign_up
from tests.support.ladder import finish


def test_the_expert_plays_on_the_search_queue(ada, caplog):
    match = ada.create("ninjato", ["ai:expert", "me"], seed="first")
    assert (match["seats"][0]["name"], match["to_act"]) == ("Expert AI", 0)
    Worker("quick").run()
    assert ada.read(match)["version"] == match["version"]
    Worker("search").run()
    assert ada.read(match)["to_act"] == 1
    assert "AI failed" not in caplog.text


def test_a_game_without_an_expert_refuses_the_seat(ada):
    problem = ada.refused("POST", "/matches", {"game": "strawberry-ninja", "seats": ["me", "ai:expert"]})
    assert problem["errors"][0]["pointer"] == "/seats/1"
    assert "Strawberry Ninja has no expert AI. Its levels are easy, medium, hard." in str(problem)


def test_the_expert_has_a_place_on_the_ladder(ada):
    finish("expert", ada.id)
    first = ada.all("/leaderboards/ninjato")[0]
    assert (first["name"], first["level"], first["account_id"]) == ("Expert AI", "expert", None)


def test_its_name_is_reserved_but_an_account_that_had_it_keeps_it(db):
    with pytest.raises(Refusal, match="reserved"):
        names.check("Expert-AI")
    assert sign_up("expert").send("PATCH", "/me", {"username": "expert"}).json()["username"] == "expert"


@pytest.mark.slow
def test_a_web_process_loads_no_numpy(db):
    code = "import sys, config.asgi; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
