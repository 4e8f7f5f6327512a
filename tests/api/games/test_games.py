import json
import tomllib
from dataclasses import replace

import jsonschema
import pytest

from api import games as views
from games.catalog import GAMES
from server.accounts import quotas
from tests.support.environment import ROOT
from tests.support.matches import SHORTEST, recorded

NINJATO = (ROOT / "seeds/editions/ninjato/standard-1.toml").read_text()
MEADOW = b'[field]\nclover = { effect = "none", copies = 10 }\n'


@pytest.mark.parametrize("game", SHORTEST)
def test_a_games_schemas_fit_what_is_served(ada, nobody, game):
    info = nobody.get(f"/games/{game}")
    assert info in nobody.all("/games?limit=1")
    assert (info["ai_levels"], info["editions"]) == (list(GAMES[game].players), ["standard-1"])
    fits = {
        name: jsonschema.Draft202012Validator(schema).validate for name, schema in info["schemas"].items()
    }
    match = recorded(ada, SHORTEST[game], moves=10)
    fits["options"](match["options"])
    for event in ada.events(match, "&include=state")[2:]:
        fits["view"](event["state"])
        fits["action"](event["action"])
        for fact in event["facts"]:
            fits["fact"](fact)
    with pytest.raises(jsonschema.ValidationError):
        fits["action"]({"type": "fly"})


def test_the_standard_edition_is_served_as_its_file_has_it(nobody):
    assert nobody.get("/games/ninjato/editions/standard-1") == tomllib.loads(NINJATO)


def test_an_edition_is_known_by_its_content_in_any_form(ada):
    changed = NINJATO.replace("gold = 10", "gold = 12")
    as_json = json.dumps(dict(reversed(tomllib.loads(changed).items())) | {"id": "mine"}, indent=3)
    forms = [changed.encode(), b"\xef\xbb\xbf" + changed.replace("\n", "\r\n").encode(), as_json.encode()]
    [edition] = {ada.post("/games/ninjato/editions", form)["id"] for form in forms}
    assert ada.get(f"/games/ninjato/editions/{edition}")["treasures"]["gold"] == 12
    assert ada.create(edition=edition)["state"]["piles"]["treasures"]["size"] == 77
    assert ada.refused("GET", f"/games/strawberry-ninja/editions/{edition}")["code"] == "not_found"
    rated = {"game": "ninjato", "seats": ["me", "ai"], "edition": edition, "rated": True}
    assert ada.refused("POST", "/matches", rated)["errors"][0]["pointer"] == "/edition"


def test_a_bad_edition_is_refused_with_the_entry_and_its_line(ada):
    problem = ada.refused("POST", "/games/strawberry-ninja/editions", MEADOW.replace(b"none", b"fly"))
    assert (problem["status"], problem["code"]) == (422, "invalid_edition")
    assert (problem["errors"][0]["pointer"], problem["errors"][0]["line"]) == ("/field/clover/effect", 2)


def test_uploads_have_a_quota_that_a_repeat_does_not_use(ada, monkeypatch):
    monkeypatch.setitem(quotas.QUOTAS, "editions", quotas.Quota(1, "editions"))
    path = "/games/strawberry-ninja/editions"
    assert ada.post(path, MEADOW) == ada.post(path, MEADOW)
    assert ada.refused("POST", path, MEADOW.replace(b"10", b"11"))["code"] == "quota_exceeded"


@pytest.mark.parametrize("game", SHORTEST)
def test_the_rules_are_served_as_markdown(nobody, game):
    answer = nobody.send("GET", f"/games/{game}/rules")
    assert answer["Content-Type"] == "text/markdown; charset=utf-8"
    assert answer.content == (ROOT / "games" / game.replace("-", "_") / "rules.md").read_bytes()


def test_a_game_without_rules_for_players_gives_its_summary(nobody, monkeypatch):
    monkeypatch.setattr(views, "game_at", lambda game: replace(GAMES[game], rules_text="", summary="Raid."))
    assert nobody.send("GET", "/games/ninjato/rules").content == b"# Ninjato\n\nRaid.\n"


def test_the_standard_cards_come_on_one_page_or_on_many(nobody):
    path = "/games/ninjato/editions/standard-1/cards"
    cards = nobody.get(path)["results"]
    assert cards == nobody.all(f"{path}?limit=30")
    assert {
        "id": "taira_22",
        "kind": "envoy",
        "name": "Taira envoy aged 22",
        "text": "One influence in Taira. Can be disguised.\nCosts 2 of one kind, for 4 to 10 honor.",
    } in cards


def test_an_uploaded_edition_has_card_texts(ada):
    edition = ada.post("/games/strawberry-ninja/editions", MEADOW)["id"]
    _, clover = ada.all(f"/games/strawberry-ninja/editions/{edition}/cards")
    assert clover == {"id": "clover", "kind": "field", "name": "Clover", "text": "Nothing happens."}
    for path in (f"/games/ninjato/editions/{edition}/cards", "/games/chess/rules"):
        assert ada.refused("GET", path)["code"] == "not_found"


@pytest.mark.parametrize("path", ["rules", "editions/standard-1", "editions/standard-1/cards"])
def test_what_does_not_change_may_be_cached(ada, path):
    first = ada.send("GET", f"/games/ninjato/{path}")
    assert first["Cache-Control"].startswith("public, max-age=")
    held = {"If-None-Match": first["ETag"]}
    again = ada.send("GET", f"/games/ninjato/{path}", headers=held)
    assert (again.status_code, again.content, again["ETag"]) == (304, b"", first["ETag"])
    assert ada.send("GET", f"/games/strawberry-ninja/{path}", headers=held).status_code == 200


def test_each_uploader_lists_an_edition_under_their_own_name_for_it(ada, ben):
    path = "/games/strawberry-ninja/editions"
    edition = ada.post(f"{path}?name=First", MEADOW)["id"]
    for account, query in ((ada, "?name=Wiese+%F0%9F%8D%93"), (ada, ""), (ben, "")):
        account.post(path + query, MEADOW)
    later = ada.post(f"{path}?name=Later", MEADOW.replace(b"10", b"11"))["id"]
    assert ada.refused("POST", f"{path}?name=%1B", MEADOW)["reason"] == "control_character"

    def listed(account):
        return [(each["id"], each["name"]) for each in account.all("/me/editions?limit=1")]

    assert listed(ada) == [(later, "Later"), (edition, "Wiese 🍓")]
    assert listed(ben) == [(edition, None)]
