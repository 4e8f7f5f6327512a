import json
from random import Random

import pytest

from config.cli.engine import MAX_LINE
from games.simulation import Simulation
from games.simulation_rpc import Positions, answer
from tests.support.commands import succeeds
from tests.support.environment import ROOT, clean_environment
from tests.support.manual import blocks, paste
from tests.support.packages import example, in_catalog

NEW = {"game": "ninjato", "seats": 2, "seed": "s"}


def request(method, params, id=1):
    return {"jsonrpc": "2.0", "id": id, "method": method, "params": params}


def send(held, message):
    return answer(json.dumps(message).encode(), held)


def call(held, method, **params):
    return send(held, request(method, params))["result"]


@pytest.mark.parametrize("game", ["ninjato", "strawberry-ninja", "auction"])
def test_every_method_answers_as_a_simulation_does(game):
    held, rng = Positions(), Random(0)
    with in_catalog(example().AUCTION):
        twin, now = Simulation.new(game, 2, seed=7), call(held, "new", game=game, seats=2, seed=7)
        assert call(held, "evaluate", position=1) == {"values": twin.evaluate()}
        assert call(held, "choose", position=1, level="easy") == {"action": twin.choose("easy")}
        while now["result"] is None:
            assert (now["to_act"], now["legal_actions"]) == (twin.to_act, twin.legal_actions)
            assert call(held, "view", position=now["position"], seat=1) == twin.view(1)
            action = rng.choice(now["legal_actions"])
            twin, now = twin.step(action), call(held, "step", position=now["position"], action=action)
        assert now["result"] == twin.result


def test_a_match_keeps_its_secrets_even_if_its_seed_is_known(ada):
    held, match = Positions(), ada.create(seed="tatami")

    def rivals_hand(seed):
        position = call(held, "from_match", match=match, seed=seed)["position"]
        assert call(held, "view", position=position, seat=0) == match["state"]
        return tuple(call(held, "view", position=position, seat="all")["players"][1]["hand"])

    assert rivals_hand(1) == rivals_hand(1)
    assert len({rivals_hand(seed) for seed in range(10)}) > 5
    for broken, cause in [(match | {"state": {}}, "`state`"), (match | {"events": [{}]}, "/events/0")]:
        assert cause in send(held, request("from_match", {"match": broken}))["error"]["message"]


@pytest.mark.parametrize(
    ("message", "code", "cause"),
    [
        ([], -32600, "no JSON-RPC"),
        ({"id": 1, "method": "new"}, -32600, "jsonrpc"),
        (request("fly", {}), -32601, "one of new,"),
        (request("new", ["ninjato", 2]), -32602, "object"),
        (request("new", NEW | {"seats": 9}), -32602, "2 to 4 seats"),
        (request("new", NEW | {"sead": 1}), -32602, "sead"),
        (request("from_match", {"match": {}}), -32602, "game"),
        (request("view", {"position": 5, "seat": 0}), -32602, "no position 5"),
        (request("choose", {"position": 1, "level": "best"}), -32602, "level"),
        (request("step", {"position": 1, "action": {"type": "leave"}}), -32001, "legal"),
    ],
)
def test_an_error_names_its_cause(message, code, cause):
    held = Positions()
    call(held, "new", **NEW)
    response = send(held, message)
    assert (response["id"], response["error"]["code"]) == (1 if message else None, code)
    assert cause in response["error"]["message"]


def test_dropping_makes_room_and_no_handle_is_used_twice():
    held = Positions(most=2)
    *_, refused = send(held, [request("new", NEW, id) for id in range(3)])
    assert (refused["id"], refused["error"]["code"]) == (2, -32002)
    assert call(held, "drop", positions=[1, 1, 99]) is None
    assert call(held, "new", **NEW)["position"] == 3


def test_the_command_goes_on_after_any_line():
    notification = {"jsonrpc": "2.0", "method": "new", "params": NEW}
    batch = [notification, 5, request("drop", {"positions": [1]}, "last")]
    lines = ["\ufeff" + json.dumps(request("new", NEW)) + "\r", "", "{", "[" * 100_000, "x" * (MAX_LINE + 9)]
    lines += map(json.dumps, [notification, [notification], batch])
    first, *errors, (wrong, last) = map(json.loads, succeeds("engine", input="\n".join(lines)).splitlines())
    assert first["result"]["position"] == 1
    assert [each["error"]["code"] for each in (*errors, wrong)] == [-32700, -32700, -32600, -32600]
    assert last == {"jsonrpc": "2.0", "id": "last", "result": None}


def test_the_manuals_example():
    [session] = blocks("docs/bot-tools.md", "console")
    command, shown = session.splitlines()
    done = paste(["bash", "-ec", command.removeprefix("$ ")], ROOT, clean_environment())
    assert done.stdout.startswith(shown.removesuffix("...")), done.stderr
