import pytest

from tests.games.ninjato.table import Table, after_round, house, seat


def test_the_turn_passes_along_the_order_and_wraps():
    table = Table(seat(hand="3"), seat(), seat(), order=(2, 1, 0), sensei="nudge")
    assert table.play("learn_skill", skill="nudge", pay=3).asked == (2, "place")


def test_the_dojo_stack_leads_the_new_order():
    view = after_round(1, seat(), seat(), seat(), seat(), dojo_stack=(2, 1)).view
    assert (view.order, view.dojo_stack, view.active, view.round) == ((2, 1, 0, 3), (), 2, 2)
    assert [player.shuriken for player in view.players] == [3, 3, 3, 3]


def test_every_tile_becomes_ready():
    assert after_round(1, seat(ready="swap", used="nudge")).me.ready == ("nudge", "swap")


@pytest.mark.parametrize(
    ("number", "offer"),
    [
        (1, ("swap", "switch")),
        (3, ("swap", "switch")),
        (4, ("disguise_crane",)),
        (6, ("disguise_crane",)),
        (7, ()),
    ],
)
def test_the_sensei_offers_skills_then_one_disguise_a_round(number, offer):
    assert after_round(number, sensei="nudge", skills_pile="swap switch switch").view.sensei == offer


def test_only_an_empty_house_is_restocked():
    piles = {"guards_pile": "guard_5", "treasures_pile": "fan jade jade vase vase"}
    table = after_round(1, houses=[house(sentry=None), house(red="gold")], **piles)
    assert table.state.houses[:2] == (house("jade jade vase", sentry="guard_5"), house(red="gold"))


def test_the_palace_and_the_pavilion_draw_up_to_four():
    view = after_round(1, palace="taira_14", pavilion="").view
    assert (len(view.palace), len(view.pavilion)) == (4, 4)


def test_an_exhausted_pile_gives_nothing_and_play_goes_on():
    table = after_round(1, houses=[house(sentry=None)], palace="", envoys_pile="", treasures_pile="")
    assert (table.view.palace, table.view.houses[0].plain, table.asked) == ((), (), (0, "place"))
