import pytest

from tests.games.ninjato.table import Table, seat


@pytest.mark.parametrize(("hand", "picks"), [("", 4), ("1", 3), ("1 2", 2), ("1 1 2 2 3 3 4", 2)])
def test_a_smaller_hand_takes_more_cards(hand, picks):
    assert Table(seat(hand=hand)).play("visit_dojo").view.picks_left == picks


def test_the_row_is_refilled_only_after_the_last_pick():
    table = Table(seat(hand="1 1"), dojo="2 4 4", dojo_pile="3 5 5").play("visit_dojo")
    assert table.legal("take_card") == {2, 4}
    assert table.play("take_card", card=4).view.dojo == (2, 4)
    table.play("draw_card")
    assert (table.me.hand, table.view.dojo, table.asked) == ((1, 1, 3, 4), (2, 4, 5), (1, "place"))


def test_a_hand_over_seven_is_discarded_down():
    table = Table(seat(hand="1 1 2 2 4 4 5"), dojo="3 3 3").play("visit_dojo")
    table.play("take_card", card=3).play("take_card", card=3)
    assert table.play("discard_card", card=2).asked == (0, "discard")
    assert table.play("discard_card", card=3).asked == (1, "place")
    assert table.view.piles.dojo.discards == (2, 3)


def test_a_visitor_goes_on_top_of_the_stack_once():
    assert Table(dojo_stack=(1, 0)).play("visit_dojo").view.dojo_stack == (0, 1)


def test_a_pile_that_runs_out_in_mid_draw_takes_back_its_discards():
    table = Table(seat(hand="1 1"), dojo="2 2 2", dojo_pile="5", dojo_discards="3 4").play("visit_dojo")
    view = table.play("take_card", card=2).play("take_card", card=2).view
    assert (view.dojo, view.piles.dojo.size, view.piles.dojo.discards) == ((2, 3, 5), 1, ())
