import pytest

from games.engine.errors import Invalid
from games.engine.rules import Result
from games.strawberry_ninja.actions import LayOut, MoveKitty, Pass, Peek, Pounce, Shift
from games.strawberry_ninja.view import GridCard
from tests.games.histories import History, standard
from tests.games.strawberry_ninja.drawing import RULES, Table

FIELD = ["strawberries"] * 5 + ["gopher_hole"] * 4 + ["catnip"]


def new_game(**options):
    return History(standard("strawberry-ninja"), 2, options, "test")


def turning_up(card, rest="s s s* s / s s s n", **state):
    """Two shifts along the top row, the second of which turns the card up in cell 1."""
    return Table(f". s {card} s / {rest}", **state).play(Shift(1), Shift(2))


def test_ten_field_cards_are_drawn_in_secret_and_seat_0_lays_out():
    state = new_game().last.state
    view = RULES.view(state, 0)
    assert (view.phase, view.active, view.turn, view.field, view.kitty) == ("lay_out", 0, 0, None, None)
    assert len(RULES.view(state, "all").field) == 10


def test_a_field_named_by_the_options_is_public():
    assert RULES.view(new_game(field=FIELD).last.state, None).field == tuple(sorted(FIELD))


@pytest.mark.parametrize(
    ("last", "cause"), [("gopher_hole", "only 4 of"), ("ninja", "no field card"), ("dragon", "no field card")]
)
def test_a_named_field_must_be_within_the_editions_copies(last, cause):
    with pytest.raises(Invalid, match=cause) as caught:
        new_game(field=[*FIELD[:9], last])
    assert caught.value.pointer == "/field/9"


@pytest.mark.parametrize(("difficult", "turns"), [(False, 12), (True, 10)])
def test_a_hunt_has_its_full_number_of_turns(difficult, turns):
    game = new_game(difficult=difficult, field=FIELD)
    while not (game.last.state.catches or game.last.state.escapes):
        game.play(RULES.legal_actions(game.last.state)[-1])
    assert [fact.turn for fact in game.last.facts if hasattr(fact, "turn")] == list(range(1, turns + 1))


def test_the_seat_that_lays_out_chooses_two_different_cells_and_plays_first():
    game = new_game()
    assert LayOut(5, 5) not in RULES.legal_actions(game.last.state)
    game.play(LayOut(gap=5, kitty=0))
    view = RULES.view(game.last.state, 0)
    assert (view.phase, view.active, view.turn, view.kitty) == ("shift", 0, 1, 0)
    assert view.grid == (GridCard(None, False),) * 5 + (None,) + (GridCard(None, False),) * 6
    assert view.movement == (None,) * 4


def test_a_card_beside_the_gap_may_be_shifted_but_none_around_a_corner():
    assert Table("s s s s / . s s s / s* s s n").legal == {Shift(0), Shift(5), Shift(8)}


def test_the_first_shift_turns_nothing_up_and_cannot_be_shifted_back():
    table = Table(". c s s / s s s s / s* s s n").play(Shift(1))
    assert table.drawing == "c . s s / s s s s / s* s s n"
    assert table.legal == {Shift(2), Shift(5)}


def test_kitty_rides_a_card_that_is_shifted():
    assert Table(". c* s s / s s s s / s s s n").play(Shift(1)).drawing == "c* . s s / s s s s / s s s n"


def test_kitty_in_the_gap_stays_there_when_a_card_slides_under_her():
    assert Table(".* c s s / s s s s / s s s n").play(Shift(1)).drawing == "c* . s s / s s s s / s s s n"


def test_the_second_shift_turns_its_card_up_and_then_kitty_walks():
    table = turning_up("s", movement="left up right down")
    assert table.drawing == "s S . s / s s* s s / s s s n"
    assert table.text == (
        "Ada slides a card left to row 1, column 2. It turns face up: the Strawberries. "
        "Kitty walks left to row 2, column 2."
    )


def test_turning_up_the_ninja_does_not_catch_it():
    view = turning_up("n", rest="s s s s* / s s s s").view
    assert (view.grid[1], view.catches, view.phase) == (GridCard("ninja", True), 0, "pounce")


def test_a_face_up_card_does_not_act_again():
    assert turning_up("D", rest="s s s s* / s s s n").view.turn == 1


def test_a_card_that_was_peeked_at_acts_when_it_is_turned_up():
    assert turning_up("c?").view.phase == "lure"


def test_kitty_stops_at_the_edge_and_the_movement_card_still_goes_under():
    table = turning_up("s", rest="s s s s* / s s s n", movement="right up down left")
    assert (table.view.kitty, table.view.movement) == (7, (None, None, None, "right"))


def test_the_order_of_the_movement_cards_repeats_and_stays_known():
    assert turning_up("s", movement_unknown=0).view.movement == ("right", "down", "left", "up")


def test_with_kitty_in_the_gap_the_pounce_is_skipped():
    view = turning_up("s").view
    assert (view.kitty, view.phase, view.turn, view.active) == (2, "shift", 2, 1)


def test_on_the_last_turn_kitty_must_pounce_and_the_gap_is_an_escape():
    table = turning_up("s", turn=12)
    assert table.legal == {Pounce()}
    assert table.play(Pounce()).view.escapes == 1


def test_without_a_pounce_the_next_seat_takes_the_next_turn():
    view = Table(". s s s / s s s s / s* s s n", phase="pounce", seat=1, turn=4).play(Pass()).view
    assert (view.phase, view.active, view.turn) == ("shift", 0, 5)


def test_a_pounce_on_the_ninja_is_a_catch_and_the_field_stays_on_show():
    table = Table(". s s s / s s s s / s s s n*", phase="pounce", turn=4).play(Pounce())
    assert table.drawing == ". s s s / s s s s / s s s N*"
    assert (table.view.catches, table.view.phase, table.view.active, table.view.turn) == (1, "lay_out", 1, 4)


def test_a_pounce_on_another_card_is_an_escape_and_that_card_has_no_effect():
    view = Table(". s s s / s s s s / d* s s n", phase="pounce").play(Pounce()).view
    assert (view.escapes, view.turn, view.grid[8]) == (1, 1, GridCard("barking_dog", True))


def test_a_new_hunt_has_the_same_cards_and_nothing_known():
    table = Table(". S c? s / s s s s / s s s N*", phase="lay_out", movement_unknown=0, last_shifted=1)
    view = table.play(LayOut(0, 1)).view
    assert (set(view.grid), set(view.movement), view.last_shifted) == (
        {None, GridCard(None, False)},
        {None},
        None,
    )
    assert sorted(card.id for card in table.state.grid if card) == ["catnip", "ninja", *["strawberries"] * 9]


def test_the_second_catch_wins_for_everyone():
    table = Table(". s s s / s s s s / s s s n*", phase="pounce", catches=1, escapes=1).play(Pounce())
    assert RULES.result(table.state) == Result(scores=(2, 2), ranks=(1, 1), winners=(0, 1))


def test_the_second_escape_loses_for_everyone():
    table = Table(". s s s / s s s s / s s s* n", phase="pounce", catches=1, escapes=1).play(Pounce())
    assert RULES.result(table.state) == Result(scores=(1, 1), ranks=(1, 1), winners=())


def test_a_butterfly_peeks_at_an_unknown_card_beside_it():
    assert turning_up("b").legal == {Peek(0), Peek(5)}


def test_a_scarecrow_peeks_at_any_unknown_card():
    assert turning_up("k", rest="S S s?* S / S S s n").legal == {Peek(0), Peek(3), Peek(10), Peek(11)}


def test_a_peek_is_shared_with_everyone_and_leaves_the_card_face_down():
    state = turning_up("k").play(Peek(11)).state
    assert {RULES.view(state, viewer).grid[11] for viewer in (0, 1, None)} == {GridCard("ninja", False)}


def test_a_peek_with_nothing_to_look_at_is_skipped():
    assert Table(". S b s / s s? s s* / s s s n").play(Shift(1), Shift(2)).view.phase == "pounce"


def test_catnip_lures_kitty_one_cell_before_she_walks():
    table = turning_up("c", movement="left up right down")
    assert table.legal == {MoveKitty(2), MoveKitty(5), MoveKitty(7), MoveKitty(10), Pass()}
    assert table.play(MoveKitty(10)).view.kitty == 9


def test_a_wheelbarrow_shifts_one_more_card_and_reveals_nothing():
    table = turning_up("w", rest="s s d s / s* s s n")
    assert table.legal == {Shift(3), Shift(6), Pass()}
    assert table.play(Shift(6)).drawing == "s W d s / s* s . s / s s s n"


@pytest.mark.parametrize("card", ["c", "w"])
def test_a_lure_or_an_extra_shift_may_be_declined(card):
    assert turning_up(card, movement="down up left right").play(Pass()).view.kitty == 10


def test_a_weather_vane_shows_every_movement_card():
    assert turning_up("v").view.movement == ("right", "down", "left", "up")


def test_a_sprinkler_shuffles_the_movement_cards_before_kitty_walks():
    table = turning_up("p", movement_unknown=0)
    assert table.view.movement == (None, None, None, table.facts[2].order[0])


def test_on_a_sunny_spot_kitty_does_not_walk_and_no_movement_card_is_played():
    view = turning_up("z").view
    assert (view.kitty, view.movement, view.phase) == (6, (None,) * 4, "pounce")


@pytest.mark.parametrize(("turn", "then"), [(3, 4), (11, 12), (12, 12)])
def test_a_barking_dog_costs_a_turn_unless_it_is_the_last(turn, then):
    table = turning_up("d", turn=turn, movement="down up left right")
    assert (table.view.turn, table.view.active, Pass() in table.legal) == (then, 0, then < 12)


def test_kitty_on_a_face_up_gopher_hole_may_take_the_tunnel_to_another():
    table = turning_up("g", rest="s s s* s / G g G n", movement="down up left right")
    assert table.legal == {MoveKitty(1), MoveKitty(8), Pass()}
    assert (table.play(MoveKitty(8)).view.kitty, table.view.phase) == (8, "pounce")


def test_the_tunnel_is_offered_even_if_kitty_did_not_move():
    assert turning_up("z", rest="s s G* s / G s s n").view.phase == "tunnel"


@pytest.mark.parametrize("bottom", ["g? s G n", "G s g? n"])
def test_a_tunnel_needs_both_ends_face_up(bottom):
    assert turning_up("s", rest=f"s s s* s / {bottom}", movement="down up left right").view.phase == "pounce"


@pytest.mark.parametrize(("card", "unknown", "shows"), [("S", 0, False), ("S", 1, True), ("s", 0, True)])
def test_a_second_shift_can_be_undone_only_if_it_showed_nothing_new(card, unknown, shows):
    assert any(map(RULES.reveals, turning_up(card, movement_unknown=unknown).facts)) == shows
