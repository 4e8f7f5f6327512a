"""The OpenAPI document against the copy in docs/, and against the one that each release promised."""

import copy
import gzip
import json

import pytest

from api.openapi.openapi import document
from tests.contract.compatibility import breaking_changes
from tests.support.environment import ROOT

CURRENT = json.loads(json.dumps(document()))
RELEASED = sorted((ROOT / "tests/formats").glob("*/openapi.json.gz"))


def test_the_committed_copy_is_current():
    committed = json.loads((ROOT / "docs/openapi.json").read_text())
    assert list(breaking_changes(committed, CURRENT)) == []
    assert committed == CURRENT, "run `./manage.py openapi > docs/openapi.json`"


def test_nothing_that_a_release_promised_is_broken():
    assert RELEASED
    for file in RELEASED:
        changes = breaking_changes(json.loads(gzip.decompress(file.read_bytes())), CURRENT)
        # An account lacks it only for a token with `identity` alone, which those releases did not have.
        exempt = "POST /api/v1/accounts 201.account.created_at may now be missing"
        assert [change for change in changes if change != exempt] == []


def test_every_action_view_and_fact_has_a_real_schema():
    schemas = CURRENT["components"]["schemas"]
    assert "x-game" not in json.dumps(CURRENT)
    for game in ("Ninjato", "StrawberryNinja"):
        for part in ("Action", "Fact"):
            for choice in schemas[game + part]["oneOf"]:
                schema = schemas[choice["$ref"].rpartition("/")[2]]
                assert schema["description"]
                assert all(schema["properties"].values())
        assert "phase" in schemas[game + "View"]["required"]


@pytest.mark.parametrize(
    ("before", "after", "narrower"),
    [
        ("^(a|[0-9])$", "^(a|b|[0-9]|[1-9][0-9])$", False),
        ("^(a|b)$", "^(a|c)$", True),
        ("^(a|b)$", "^(x(y|a|b|z))$", True),
        ("^(a|b)$", "^([x|a|b|z]y)$", True),
        ("^(a|b)$", r"^(x\|a|b)$", True),
        ("a", "^(a|b)$", True),
        (None, "^(a|b)$", True),
    ],
)
def test_a_pattern_may_only_gain_branches(before, after, narrower):
    def having(pattern):
        changed = copy.deepcopy(CURRENT)
        schema = {"type": "string", **({"pattern": pattern} if pattern else {})}
        changed["paths"]["/api/v1/games"]["get"]["parameters"] = [{"name": "q", "schema": schema}]
        return changed

    assert bool(list(breaking_changes(having(before), having(after)))) == narrower


def edited(edit):
    changed = copy.deepcopy(CURRENT)
    edit(changed["paths"], changed["components"]["schemas"])
    return list(breaking_changes(CURRENT, changed))


@pytest.mark.parametrize(
    ("edit", "complaint"),
    [
        (lambda paths, _: paths.pop("/api/v1/login"), "POST /api/v1/login is gone"),
        (lambda paths, _: paths["/api/v1/matches"]["get"]["parameters"].pop(0), "parameters.game is gone"),
        (lambda paths, _: paths["/api/v1/games"]["get"]["security"].remove({}), "now needs a token"),
        (lambda _, schemas: schemas["Seat"]["properties"].pop("label"), "label is gone"),
        (lambda _, schemas: schemas["Seat"]["required"].remove("label"), "label may now be missing"),
        (lambda _, schemas: schemas["Seat"]["properties"].update(label={"type": "null"}), "may now be null"),
        (lambda _, schemas: schemas["NinjatoNewMatch"]["required"].append("seed"), "seed is now required"),
        (lambda _, schemas: schemas["NinjatoAction"]["oneOf"].pop(), "can no longer be Ninjato"),
        (lambda _, schemas: schemas["Clock"]["properties"]["move_seconds"].update(minimum=5), "narrower"),
        (lambda _, schemas: schemas["Clock"]["properties"]["on_timeout"]["enum"].pop(), "can no longer be"),
    ],
)
def test_a_breaking_change_is_noticed(edit, complaint):
    assert any(complaint in found for found in edited(edit))


def test_growth_is_no_breaking_change():
    def grow(paths, schemas):
        paths["/api/v1/new"] = paths["/api/v1/login"]
        schemas["Seat"]["properties"]["colour"] = schemas["NinjatoNewMatch"]["properties"]["note"] = {
            "type": "string"
        }
        schemas["Seat"]["properties"]["kind"]["enum"].append("ghost")
        schemas["NinjatoFact"]["oneOf"].append({"$ref": "#/components/schemas/Clock"})

    assert edited(grow) == []
