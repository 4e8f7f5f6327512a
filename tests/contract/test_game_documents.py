"""Each game's own document, and the action that a client generated from it sends back."""

import json

import jsonschema
import msgspec
import pytest

from api.openapi.openapi import document
from config.cli.openapi import main
from games.catalog import GAMES
from games.engine.errors import Invalid
from games.engine.lenient import convert_move
from tests.support import gateway
from tests.support.packages import example, in_catalog


def parts(value):
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from parts(each)


@pytest.fixture
def auction():
    with in_catalog(example().AUCTION) as game:
        yield game


@pytest.mark.parametrize("game", ["ninjato", "strawberry-ninja", "auction"])
def test_a_games_document_has_every_route_and_no_union(game, auction, ada, capsys):
    served = gateway.get(f"/openapi/{game}.json").json()
    assert main([game]) == 0
    assert json.loads(capsys.readouterr().out) == served
    assert served["paths"].keys() == document()["paths"].keys()
    for part in parts(served):
        assert "oneOf" not in part
        assert part.get("anyOf", [{}, {"type": "null"}])[1:] == [{"type": "null"}]
        assert "enum" not in part or part["type"] == "string"
    others = tuple(other.title().replace("-", "") for other in GAMES if other != game)
    assert [name for name in served["components"]["schemas"] if name.startswith(others)] == []

    match = ada.act(ada.create(game))
    for name, value in [("Match", match), *(("Event", event) for event in ada.events(match))]:
        schema = {"$ref": f"#/components/schemas/{name}", "components": served["components"]}
        jsonschema.Draft202012Validator(schema).validate(value)


def test_an_unknown_game_is_told_the_known_ones():
    answer = gateway.get("/openapi/chess.json")
    assert answer.status_code == 404
    assert "ninjato" in answer.json()["detail"]


def test_in_the_combined_document_enums_have_types_and_unions_discriminators():
    combined = document()
    assert [part for part in parts(combined) if "enum" in part and "type" not in part] == []
    assert [part for part in parts(combined) if "oneOf" in part and "discriminator" not in part] == []
    # A union over games can lack one only because nothing in it names the game.
    schemas = combined["components"]["schemas"]
    for name in (name for name, schema in schemas.items() if "anyOf" in schema):
        assert "game" not in schemas[f"Ninjato{name}"]["properties"]


def read(**action):
    holder = msgspec.defstruct("Move", [("action", GAMES["ninjato"].action_type)])
    return msgspec.to_builtins(convert_move(action, holder))


def test_an_action_may_lose_its_nulls_and_gain_decimal_points():
    learn = {"type": "learn_skill", "skill": "a"}
    assert read(**learn) == {**learn, "pay": None}
    assert json.dumps(read(**learn, pay=3.0)) == json.dumps({**learn, "pay": 3})


def test_the_server_stores_such_an_action_as_it_offered_it(ada):
    match = ada.create()
    raid = next(action for action in match["legal_actions"] if action["type"] == "raid")
    ada.act(match, {**raid, "house": float(raid["house"])})
    assert json.dumps(ada.events(match)[-1]["action"]) == json.dumps(raid)


@pytest.mark.parametrize(
    ("action", "complaint"),
    [
        ({"type": "learn_skill"}, "`skill` is required"),
        ({"type": "bribe_envoy", "envoy": "a"}, "`pay` is required"),
        ({"type": "learn_skill", "skill": "a", "pay": 2.5}, "got `float`"),
        ({"type": "pass", "pay": None}, "Unknown field `pay`"),
    ],
)
def test_nothing_else_about_an_action_is_guessed(action, complaint):
    with pytest.raises(Invalid, match=complaint):
        read(**action)
