import json
import sys
from copy import deepcopy
from importlib.resources import files
from random import Random

import pytest

from games.catalog import GAMES
from games.engine.edition_files import check_data, read_edition
from games.engine.errors import Invalid
from games.engine.strict import TooDeep
from tests.games.histories import at_random, standard

STRAWBERRY, NINJATO = GAMES["strawberry-ninja"], GAMES["ninjato"]


def text_of(game):
    return (files("seeds") / "editions" / game.id / "standard-1.toml").read_text()


def refusal(text, game=STRAWBERRY):
    with pytest.raises(Invalid) as caught:
        read_edition(text if isinstance(text, bytes) else text.encode(), game)
    return caught.value


def test_the_standard_editions_never_change():
    assert {game: standard(game).hash[:24] for game in GAMES} == {
        "ninjato": "64f8a3d6d531b6fd0b3c5884",
        "strawberry-ninja": "8169f1613b7450b101c9a2a7",
    }


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_the_way_that_a_file_was_saved_changes_nothing(game):
    text, data = text_of(game), standard(game.id).data
    spellings = [
        text.encode(),
        text.encode("utf-8-sig"),
        text.encode("utf-16"),
        text.replace("\n", "\r\n").encode(),
        text.replace("\n", "\r").encode(),
        text.replace("\n", "  \n\t").encode(),
        text.replace('id = "standard-1"', "id = 2024-01-01").encode(),
        text.replace(f'game = "{game.id}"', "").encode(),
        text.replace(" = ", " =\xa0").encode(),
        text.replace("copies = 2", "copies = 2.0").encode(),
        json.dumps(data).encode(),
        ("\r\n " + json.dumps(data | {"id": "mine"}, indent="\t", sort_keys=True)).encode("utf-8-sig"),
    ]
    assert {read_edition(raw, game).id for raw in spellings} == {standard(game.id).hash[:24]}


def test_other_cards_give_another_id():
    text = text_of(STRAWBERRY).replace("copies = 5", "copies = 6")
    assert read_edition(text.encode(), STRAWBERRY).hash != standard(STRAWBERRY.id).hash


@pytest.mark.parametrize(
    ("game", "right", "wrong", "pointer", "cause"),
    [
        (STRAWBERRY, '"strawberry-ninja"', '"ninjato"', "/game", "not an edition of"),
        (STRAWBERRY, '"lure"', '"teleport"', "/field/catnip/effect", "not one of: none, tunnel"),
        (STRAWBERRY, "copies = 3", 'copies = "3"', "/field/butterfly/copies", "Expected `int`"),
        (STRAWBERRY, "copies = 3", "copies = -1", "/field/butterfly/copies", ">= 0"),
        (STRAWBERRY, "copies = 3", "copies = 1000000000", "/field/butterfly/copies", "<= 100"),
        (STRAWBERRY, "copies = 3", "copies = nan", "/field/butterfly/copies", "finite"),
        (STRAWBERRY, "copies = 3", "copys = 3", "/field/butterfly/copys", "Unknown field"),
        (STRAWBERRY, 'effect = "nap", ', "", "/field/sunny_spot/effect", "required"),
        (STRAWBERRY, "catnip =", "ninja =", "/field/ninja", "Ninja"),
        (STRAWBERRY, "catnip =", '"catnip " =', "/field/catnip ", "space"),
        (STRAWBERRY, "catnip =", "scarecrow =", "", "Not valid TOML"),
        (STRAWBERRY, '"lure"', "lure", "", "Not valid TOML"),
        (STRAWBERRY, '"lure"', "\u201clure\u201d", "", "straight quotes"),
        (STRAWBERRY, "copies = 3", "copies = 2.5", "/field/butterfly/copies", "Expected `int`"),
        (STRAWBERRY, "[field]", "[feild]", "/feild", "Unknown field"),
        (NINJATO, "3 = 12", "3 = 1200", "/dojo/3", "100"),
        (NINJATO, "3 = 12", "6 = 12", "/dojo/6", "not one of"),
        (NINJATO, '5 = ["taira"', '5 = ["minamoto"', "/scoring_order/5", "once"),
        (NINJATO, "age = 16", "age = 14", "/envoys/minamoto_16/age", "taira_14"),
        (
            NINJATO,
            "strength = 2, stealth = 2",
            "strength = 2",
            "/elites/patrol/fighters/1/stealth",
            "required",
        ),
        (NINJATO, '["scroll", "jade"]', '["scroll", "ruby"]', "/envoys/minamoto_28/cost/1", "not one of"),
    ],
    ids=lambda value: getattr(value, "id", None),
)
def test_a_fault_is_named_with_its_entry_and_line(game, right, wrong, pointer, cause):
    text = text_of(game)
    fault = refusal(text.replace(right, wrong, 1), game)
    assert (fault.pointer, fault.line) == (pointer, text[: text.index(right)].count("\n") + 1)
    assert cause in fault.detail


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (
            '# copies = 1\n[field.a]\neffect = "nap"\ncopies = 9\n\n[field.b]\neffect = "nap"\ncopies = -1\n',
            8,
        ),
        ('field.a.effect = "nap"\nfield.b.effect = "nap"\nfield.a.copies = 9\nfield."b".copies = -1\n', 4),
        ('{"field": {\n"a": {"effect": "nap", "copies": 9},\n"b": {"effect": "nap",\n"copies": -1}}}', 4),
        ('{"field": {\n"a": {"effect": "nap", "copies": 9},\n"b": {"effect": "nap",\n"copies": 1e999}}}', 4),
    ],
)
def test_the_line_is_found_in_any_layout(text, line):
    fault = refusal(text)
    assert (fault.pointer, fault.line) == ("/field/b/copies", line)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("# nothing yet", "`field` is required"),
        ('[field]\na = { effect = "nap", copies = 9 }', "at least 10"),
        ("[1, 2]", "Not valid TOML"),
        ('a = "unfinished', "Not valid TOML"),
        ("// mine\n{}", "no comments"),
        ("{", "Not valid JSON"),
        ("a = " + "9" * 5000, "2^53"),
        ('a = "\\u0000"', "NUL"),
        (b"# caf\xe9", "UTF-8"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_file_that_is_no_edition_is_refused_with_the_cause(text, cause):
    assert cause in refusal(text).detail


@pytest.mark.parametrize(
    "text", ["a = " + "[" * 100_000, "a." * 100_000 + "a = 1", '"a" . ' * 40 + "a = 1"], ids=len
)
def test_deep_toml_is_refused(text):
    assert isinstance(refusal(text), TooDeep)


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_any_one_value_changed_gives_a_named_fault_or_a_game_that_ends(game):
    rng = Random(0)
    for _ in range(150):
        data = holder = deepcopy(standard(game.id).data)
        section = key = rng.choice(list(data))
        while isinstance(inner := holder[key], dict | list) and rng.random() < 0.9:
            holder, key = inner, rng.choice(list(inner) if isinstance(inner, dict) else range(len(inner)))
        holder[key] = rng.choice([0, 1, -1, 20, 100, 2**53, 1.5, True, None, "", "any", "gold", [], {}])
        try:
            outcome = at_random(check_data(data, game), game.max_seats, "changed").last.state.phase
        except Invalid as fault:
            outcome = fault.path[0]
        assert outcome in ("over", section)


@pytest.mark.parametrize("value", ["1,", "1.5,"])
def test_long_json_is_parsed_in_steps_between_which_other_threads_can_run(value):
    values, calls = 20_000, []
    sys.setprofile(lambda frame, event, _: event == "call" and calls.append(None))
    try:
        fault = refusal('{"x": [' + value * values)
    finally:
        sys.setprofile(None)
    assert "Not valid" in str(fault)
    assert len(calls) > values


def test_a_long_file_is_read_like_a_short_one():
    text = text_of(STRAWBERRY) + "# A remark.\n" * 3000
    assert "TOML" not in str(refusal(text + "[only]\nin_toml_1_1 = {\n  a = 1,\n}\n"))
    assert read_edition(text.encode(), STRAWBERRY).hash == standard(STRAWBERRY.id).hash
    assert refusal(text + "[field.x]\ncolour = 1\n").line == text.count("\n") + 2
