from copy import deepcopy

import pytest

from games.engine.edition_files import check_data
from games.engine.errors import Invalid
from games.ninjato.game import NINJATO
from tests.games.ninjato.table import EDITION, RULES, house, raiding, seat

GUARD = {"value": 1, "alarm": False, "copies": 5}
FIGHTER = {"strength": 3, "stealth": 3}


def edited(pointer, value):
    data = holder = deepcopy(EDITION.data)
    *parents, last = pointer.split("/")[1:]
    for part in parents:
        holder = holder[int(part) if isinstance(holder, list) else part]
    holder[last] = value
    return data


@pytest.mark.parametrize(
    ("pointer", "value", "cause"),
    [
        ("/dojo", {"1": 16, "5": 16}, "33"),
        ("/dojo/6", 4, "6"),
        ("/dojo/1", -1, "0 to 100"),
        ("/treasures", {"fan": 14}, "15"),
        ("/treasures/pearl", 4, "pearl"),
        ("/treasures/fan", 10**9, "0 to 100"),
        ("/scoring_order", {"3": ["taira", "minamoto", "go_shirakawa"]}, "round 5"),
        ("/scoring_order/5", ["taira", "taira", "minamoto"], "each clan once"),
        ("/guards", {"lone": GUARD}, "6"),
        ("/guards", {f"guard{n}": GUARD for n in range(101)}, "101 entries"),
        ("/guards", {f"guard{n}": GUARD | {"copies": 100} for n in range(6)}, "500"),
        ("/guards/<b>", GUARD, "ASCII"),
        ("/guards/guard\n", GUARD, "ASCII"),
        ("/guards/" + "g" * 41, GUARD, "1 to 40"),
        ("/guards/guard_1/value", 21, "0 to 20"),
        ("/elites/guard_1", {"fighters": [FIGHTER], "honor": 1, "copies": 1}, "also a guard"),
        ("/elites/monk/fighters", [], "one or two"),
        ("/elites/monk/fighters", [FIGHTER] * 3, "one or two"),
        ("/elites/monk/fighters/0/stealth", -21, "-20 to 20"),
        ("/elites/monk/honor", -1, "0 to 20"),
        ("/skills/swap/effect", "fly", "fly"),
        ("/skills/swap/effect", "minus_two", "has this effect already"),
        ("/skills/swap/cost", 6, "6"),
        ("/skills/swap/style", "", "ASCII"),
        ("/envoys/taira_22/age", 14, "taira_14"),
        ("/envoys/taira_22/clan", "fujiwara", "fujiwara"),
        ("/envoys/taira_22/cost", [], "1 to 4"),
        ("/rumors/legend_fan/cost", ["any"] * 5, "1 to 4"),
        ("/rumors/legend_fan/kind", "gossip", "gossip"),
    ],
)
def test_a_fault_is_named_by_its_entry_and_cause(pointer, value, cause):
    with pytest.raises(Invalid) as raised:
        check_data(edited(pointer, value), NINJATO)
    assert raised.value.pointer == pointer
    assert cause in raised.value.detail


@pytest.mark.parametrize(
    ("pointer", "value"),
    [
        ("/dojo", {"1": 16, "5": 17}),
        ("/treasures", {"gold": 15}),
        ("/guards", {"lone": GUARD | {"copies": 6}}),
        ("/elites", {}),
        ("/skills", {}),
        ("/envoys", {}),
        ("/rumors", {}),
        ("/skills/swap/effect", "disguise"),
    ],
)
def test_an_edition_at_the_limits_is_accepted(pointer, value):
    data = edited(pointer, value)
    assert check_data(data, NINJATO).data == data


def test_the_best_equipped_seat_has_fewer_than_2500_actions():
    # Twelve tiles are all that a seat can learn in the four rounds that offer them.
    player = seat(hand="1 2 3 3 3 3 4", ready="phantom set_six" + " nudge plus_two" * 5)
    table = raiding(player, house("fan"), guard="guard_1")
    assert 2000 < len(RULES.legal_actions(table.state)) <= 2088 + 1
