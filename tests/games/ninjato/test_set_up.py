import pytest

from games.engine.chance import SeededChance
from games.engine.steps import begin
from games.ninjato.game import NINJATO
from tests.games.ninjato.table import RULES


def opening(seats):
    return RULES.view(begin(RULES, seats, NINJATO.options_type(), SeededChance("example", 0)).state, "all")


def test_the_order_is_drawn_and_its_first_seat_begins():
    view = opening(4)
    assert (view.order, view.active, view.phase, view.round) == ((3, 1, 0, 2), 3, "place", 1)


def test_each_house_has_its_token_a_sentry_and_three_plain_treasures():
    houses = opening(2).houses
    assert [(house.clan, house.honor) for house in houses] == [
        ("taira", 2),
        ("taira", 4),
        ("minamoto", 2),
        ("minamoto", 4),
        ("go_shirakawa", 6),
    ]
    assert all(house.sentry and len(house.plain) == 3 and not house.red for house in houses)


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_hands_and_rows_are_dealt(seats):
    view = opening(seats)
    assert [(player.hand_size, player.shuriken, player.honor) for player in view.players] == [
        (4, 3, 0)
    ] * seats
    assert [len(row) for row in (view.dojo, view.sensei, view.palace, view.pavilion)] == [3, seats, 4, 4]
