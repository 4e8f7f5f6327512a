from tests.games.ninjato.table import Table, seat


def test_a_tile_costs_the_card_on_it():
    table = Table(seat(hand="2 3"), sensei="nudge set_six")
    assert table.legal("learn_skill") == {("nudge", 3)}
    table.play("learn_skill", skill="nudge", pay=3)
    assert (table.me.hand, table.me.ready, table.me.shuriken) == ((2,), ("nudge",), 2)
    assert table.view.sensei == ("set_six",)


def test_any_card_pays_for_a_tile_that_costs_any():
    assert Table(seat(hand="1 1 4"), sensei="swap").legal("learn_skill") == {("swap", 1), ("swap", 4)}


def test_a_known_style_is_free_and_cannot_be_paid_for():
    assert Table(seat(hand="3", used="phantom"), sensei="nudge").legal("learn_skill") == {("nudge", None)}
