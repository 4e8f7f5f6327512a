"""Real answers for a generated client to read, each with the name of its schema in a game's document."""

import json
from datetime import datetime

from api.http.routes import PREFIX
from tests.api.test_access import OPERATIONS, walk
from tests.games.histories import plain, replayed
from tests.games.recorded import RECORDED
from tests.support.matches import SHORTEST, recorded
from tests.support.reviews import make_reviews

NOVEL = "from_a_later_version"


def name_of(schema):
    return schema.get("$ref", "").rpartition("/")[2]


def of_every_route(document, ada, own):
    """The answer of each operation that has a class for one, and a problem."""
    make_reviews()
    outcomes, bodies = walk(ada, own)
    assert set(outcomes.values()) == {"served"}
    for operation, (method, path) in OPERATIONS.items():
        success = next(iter(document["paths"][PREFIX + path][method.lower()]["responses"].values()))
        name = name_of(success.get("content", {}).get("application/json", {}).get("schema", {}))
        if "properties" in document["components"]["schemas"].get(name, {}):
            yield name, json.loads(bodies[operation])
    yield "Problem", ada.refused("POST", "/matches", {"game": "chess", "seats": []})


def of_a_whole_match(game, ada):
    match = recorded(ada, SHORTEST[game], visibility="private")
    yield "Match", ada.read(match, "?seat=all&include=labels")
    yield "Advice", ada.read(match, "/hint?at=2")
    yield "MatchSummaryPage", ada.get(f"/matches?game={game}")
    aborted = ada.do(ada.create(game, ["me", "link"]), "leave")
    yield "Match", aborted
    for event in ada.events(match, "&seat=0&include=state,legal_actions,labels") + ada.events(aborted):
        yield "Event", event


def of_every_action_and_fact(game, document):
    """From the recorded games, which reach the rare rules: one of each type, in each of its shapes."""
    event = document["components"]["schemas"]["Event"]["properties"]
    names = name_of(event["legal_actions"]["items"]), name_of(event["facts"]["items"])
    found = {}
    for record in (record for record in RECORDED if record["game"] == game):
        found |= {
            (name, value["type"], *map(type, value.values())): (name, value)
            for position in replayed(record).positions
            for name, values in zip(names, ([position.action], position.new), strict=True)
            for value in plain(values)
            if value
        }
    for name in names:
        types = document["components"]["schemas"][name]["properties"]["type"]["enum"]
        assert {key[1] for key in found if key[0] == name} == set(types)
    return found.values()


def grown(value, schema, document, word=NOVEL):
    """A value as a later server might send it: each enum has a new value, and each object a new field."""
    schema = schema.get("anyOf", [schema])[0]
    schema = document["components"]["schemas"].get(name_of(schema), schema)
    if isinstance(value, list) and "items" in schema:
        return [grown(item, schema["items"], document, word) for item in value]
    if isinstance(value, dict) and "properties" in schema:
        fields = schema["properties"]
        return {NOVEL: [1]} | {key: grown(value[key], fields.get(key, {}), document, word) for key in value}
    return word if value is not None and "enum" in schema else value


def meaning(value):
    """What a client must keep of a value: all but nulls, new fields and the spelling of times."""
    if isinstance(value, dict):
        return {key: meaning(item) for key, item in value.items() if item is not None and key != NOVEL}
    if isinstance(value, list):
        return [meaning(item) for item in value]
    try:
        return datetime.fromisoformat(value) if value[10:11] == "T" else value
    except (TypeError, ValueError):
        return value
