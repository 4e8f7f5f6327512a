import pytest

from tests.games.ninjato.table import raiding, seat


def attacks(hand, approach, guard, tiles=""):
    legal = raiding(seat(hand=hand, ready=tiles), guard=guard, approach=approach).legal("attack")
    return {(card, kickers, " ".join(skills)) for card, kickers, skills in legal}


def test_strength_must_exceed_the_guard():
    assert attacks("2 4 5", "strength", "guard_4") == {(5, 0, "")}


def test_stealth_must_be_below_the_guard():
    assert attacks("1 2 4", "stealth", "guard_2") == {(1, 0, "")}


def test_each_kicker_moves_the_total_by_one_and_wasteful_attacks_are_legal():
    assert attacks("3 3 5", "strength", "guard_3") == {(3, 1, ""), (5, 0, ""), (5, 1, ""), (5, 2, "")}
    assert attacks("2 3 3", "stealth", "guard_1") == {(2, 2, "")}


@pytest.mark.parametrize(
    ("tiles", "approach", "card", "total"),
    [
        ("plus_two", "strength", 4, 6),
        ("plus_two plus_two nudge", "strength", 1, 6),
        ("minus_two", "stealth", 2, 0),
        ("nudge nudge minus_two", "stealth", 1, -3),
        ("set_six", "strength", 1, 6),
        ("set_six plus_two", "strength", 1, 8),
        ("set_zero", "stealth", 5, 0),
    ],
)
def test_tiles_change_the_total_without_bounds(tiles, approach, card, total):
    table = raiding(seat(hand=str(card), ready=tiles), approach=approach).attack(card, skills=tiles)
    assert (table.facts[0].total, table.facts[0].against) == (total, 3)
    assert (table.me.ready, len(table.me.used)) == ((), len(tiles.split()))


def test_a_tile_has_no_place_in_the_other_approach():
    assert attacks("5", "strength", "guard_1", "minus_two set_zero swap") == {(5, 0, "")}
    assert attacks("1", "stealth", "guard_5", "plus_two set_six") == {(1, 0, "")}


def test_one_phantom_is_a_two_or_four_that_is_not_in_the_hand():
    assert attacks("", "strength", "guard_1", "phantom phantom") == {(2, 0, "phantom"), (4, 0, "phantom")}


def test_a_phantom_leaves_its_card_in_the_hand_but_spends_kickers():
    table = raiding(seat(hand="3 4", ready="phantom"), guard="guard_4").attack(4, 1, "phantom")
    assert (table.me.hand, table.view.piles.dojo.discards) == ((4,), (3,))


def test_a_used_tile_does_not_help():
    assert not raiding(seat(hand="1", used="set_six")).can("attack")


def test_an_elite_has_a_value_for_each_approach():
    assert attacks("1 2 4 5", "strength", "archer") == {(5, 0, "")}
    assert attacks("1 2 4 5", "stealth", "archer") == {(1, 0, "")}
