from statistics import fmean

import msgspec

from tests.games.histories import replayed
from tests.games.ninjato.table import NAMES, RULES, Table, after_round, house, raiding, seat
from tests.games.recorded import RECORDED

GAMES = [replayed(record) for record in RECORDED if record["game"] == "ninjato"]


def test_an_attack_tells_its_total_and_what_came_of_it():
    table = raiding(seat(hand="3 4", ready="plus_two"), house(red="gold"), guard="giant", loot="fan fan")
    assert table.attack(4, 1, "plus_two").text == (
        "Ada plays a 4, a kicker and Plus Two: strength 7 is over 6. "
        "Ada defeats the elite Giant, and keeps the card. Ada loots 1 gold. "
        "Ada empties house 1, and takes home 2 fans and 1 gold."
    )


def test_a_bribe_names_the_envoy_by_clan_and_age():
    table = Table(seat(treasures="scroll vase"), palace="go_shirakawa_18")
    assert table.play("bribe_envoy", envoy="go_shirakawa_18", pay=["scroll", "vase"]).text == (
        "Ada bribes the Go-Shirakawa envoy aged 18 with a scroll and a vase, for 7 honor."
    )


def test_the_end_tells_where_each_score_came_from():
    assert after_round(7, seat(honor=9, treasures="fan", rumors="dishonor_fan")).text.endswith(
        "Ada adds 1 for treasures and 6 for dishonor rumors, and ends with 16 honor. "
        "Bo ends with 0 honor. Ada wins with 16 honor."
    )


def test_no_sentence_shows_an_id():
    assert not any("_" in RULES.describe(fact, NAMES) for game in GAMES for fact in game.last.facts)


def test_the_facts_of_an_action_are_small_enough_to_keep_for_ever():
    assert fmean(len(msgspec.json.encode(at.new)) for game in GAMES for at in game.positions[1:]) < 230
