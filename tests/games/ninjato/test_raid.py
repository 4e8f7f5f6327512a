from tests.games.ninjato.table import Table, house, raiding, seat


def test_only_a_house_with_treasure_can_be_raided():
    table = Table(houses=[house(sentry=None), house(red="fan")])
    assert {number for number, _ in table.legal("raid")} == {1, 2, 3, 4}


def test_a_sentry_sounds_no_alarm_and_stays_when_beaten():
    table = Table(seat(hand="5"), houses=[house("fan jade", sentry="guard_1_alarm")])
    table.play("raid", house=0, approach="strength").attack(5)
    assert table.state.houses[0] == house("jade", sentry="guard_1_alarm")
    assert (table.view.raid.loot, table.view.raid.guard, table.asked) == (("fan",), None, (0, "banzai"))


def test_the_cheapest_plain_treasure_is_looted_before_any_red_one():
    table = raiding(seat(hand="5"), house("gold jade", red="fan")).attack(5)
    assert table.view.raid.loot == ("jade",)


def test_leaving_gains_the_loot_and_adds_a_treasure_to_the_house():
    table = raiding(seat(), house("jade"), guard=None, loot="fan vase", treasures_pile="scroll").play("leave")
    assert (table.me.treasures, table.view.houses[0].plain) == (("fan", "vase"), ("jade", "scroll"))
    assert (table.view.raid, table.asked) == (None, (1, "place"))


def test_banzai_draws_a_guard_who_is_discarded_when_beaten():
    table = raiding(seat(hand="5"), guard=None, loot="fan", guards_pile="guard_3").play("banzai").attack(5)
    assert (table.view.piles.guards.discards, table.view.houses[0].sentry) == (("guard_3",), "guard_3")


def test_an_alarm_adds_a_treasure_and_turns_the_dearest_plain_one_red():
    piles = {"guards_pile": "guard_2_alarm", "treasures_pile": "gold"}
    table = raiding(seat(), house("fan jade"), guard=None, loot="fan", **piles).play("banzai")
    assert table.state.houses[0] == house("fan jade", red="gold")


def test_an_alarm_with_no_treasure_left_still_turns_one_red():
    piles = {"guards_pile": "guard_2_alarm", "treasures_pile": ""}
    table = raiding(seat(), house("fan jade"), guard=None, loot="fan", **piles).play("banzai")
    assert table.state.houses[0] == house("fan", red="jade")


def test_red_treasure_alone_is_guarded_by_an_elite_who_is_kept_whatever_follows():
    table = raiding(seat(hand="5"), house(red="jade vase"), guard=None, loot="fan", elites_pile="archer monk")
    table.play("banzai").attack(5).play("banzai").play("give_up").play("keep_treasure", treasure="vase")
    assert (table.me.elites, table.view.piles.elites.discards) == (("archer",), ("monk",))


def test_each_fighter_of_an_elite_takes_an_attack():
    table = raiding(seat(hand="4 5"), house(red="jade vase"), guard="patrol", loot="fan").attack(5)
    assert (table.view.raid.fighter, table.asked, table.me.elites) == (1, (0, "fight"), ())
    assert table.attack(4).me.elites == ("patrol",)


def test_banzai_needs_a_guard_to_call():
    assert not raiding(seat(), house(red="jade"), guard=None, loot="fan", elites_pile="").can("banzai")
    piles = {"elites_pile": "", "elites_discards": "monk"}
    assert raiding(seat(), house(red="jade"), guard=None, loot="fan", **piles).can("banzai")


def test_giving_up_keeps_one_treasure_even_when_the_fight_could_be_won():
    table = raiding(seat(hand="5"), loot="fan jade jade").play("give_up")
    assert table.legal("keep_treasure") == {"fan", "jade"}
    table.play("keep_treasure", treasure="jade")
    assert (table.me.treasures, table.view.piles.treasures.discards) == (("jade",), ("fan", "jade"))


def test_giving_up_at_the_sentry_still_adds_a_treasure():
    table = raiding(seat(), house("jade"), treasures_pile="fan").play("give_up")
    assert (table.state.houses[0], table.asked) == (house("fan jade"), (1, "place"))


def test_emptying_a_house_gains_the_loot_and_discards_the_sentry():
    table = raiding(seat(hand="5"), house("jade", sentry="guard_1"), guard="guard_2", loot="fan").attack(5)
    assert (table.me.treasures, table.view.raid.loot, table.asked) == (("fan", "jade"), (), (0, "token"))
    assert table.view.piles.guards.discards == ("guard_1", "guard_2")


def test_an_emptied_house_takes_a_free_token_of_another_clan():
    table = raiding(seat(hand="5"), house("jade")).attack(5)
    assert table.legal("place_token") == {
        *(("minamoto", honor) for honor in (5, 6, 8)),
        *(("go_shirakawa", honor) for honor in (2, 4, 5, 8)),
    }
    table.play("place_token", clan="minamoto", honor=8)
    assert (table.state.houses[0], table.asked) == (
        house(sentry=None, clan="minamoto", honor=8),
        (1, "place"),
    )
