from tests.games.ninjato.table import Table, house, raiding, seat


def test_a_switch_between_an_elites_fighters_lasts():
    table = raiding(seat(hand="1 5", ready="switch"), house(red="jade vase"), guard="twins", loot="fan")
    table.attack(5).play("switch_approach").attack(1)
    assert (table.view.raid.approach, table.me.used) == ("stealth", ("switch",))


def test_a_switch_is_only_for_a_fight():
    assert not raiding(seat(ready="switch"), guard=None, loot="fan").can("switch_approach")


def test_a_swap_takes_a_treasure_of_another_kind():
    table = raiding(seat(ready="swap"), house("fan vase", red="vase"), guard=None, loot="fan")
    assert table.legal("swap_treasure") == {("fan", "vase", False), ("fan", "vase", True)}
    table.play("swap_treasure", give="fan", take="vase", red=False)
    assert (table.view.raid.loot, table.state.houses[0]) == (("vase",), house("fan fan", red="vase"))


def test_a_swap_for_a_red_treasure_turns_the_dearest_plain_one_red():
    table = raiding(seat(ready="swap"), house("fan", red="gold"), loot="vase")
    table.play("swap_treasure", give="vase", take="gold", red=True)
    assert (table.state.houses[0], table.asked) == (house("fan", red="vase"), (0, "fight"))


def test_a_swap_can_follow_giving_up():
    table = raiding(seat(ready="swap"), house("gold"), loot="fan").play("give_up")
    assert table.play("swap_treasure", give="fan", take="gold", red=False).legal("keep_treasure") == {"gold"}


def test_a_refresh_readies_a_used_tile_but_no_refresh_or_disguise():
    table = raiding(seat(ready="refresh", used="disguise_crane nudge refresh"))
    assert table.legal("refresh_skill") == {"nudge"}
    table.play("refresh_skill", skill="nudge")
    assert (table.me.ready, table.me.used) == (("nudge",), ("disguise_crane", "refresh", "refresh"))


def test_a_refresh_is_only_for_a_raid():
    assert not Table(seat(ready="refresh", used="nudge")).can("refresh_skill")
