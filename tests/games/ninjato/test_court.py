import pytest

from games.ninjato.payments import affordable, honors
from tests.games.ninjato.table import Table, pile, seat


def test_a_bribe_brings_the_envoy_and_the_worth_of_the_treasures():
    table = Table(seat(treasures="fan jade vase"), palace="taira_31")
    table.play("bribe_envoy", envoy="taira_31", pay=["jade", "fan"])
    assert (table.me.honor, table.me.envoys, table.me.treasures) == (7, ("taira_31",), ("vase",))
    assert (table.view.palace, table.view.piles.treasures.discards) == ((), ("fan", "jade"))


def test_gold_is_worth_the_kind_that_it_stands_for():
    table = Table(seat(treasures="gold"), pavilion="warrior_fan")
    table.play("spread_rumor", rumor="warrior_fan", pay=["gold"])
    assert (table.me.honor, table.me.rumors, table.view.pavilion) == (2, ("warrior_fan",), ())


@pytest.mark.parametrize(
    ("pay", "honor"),
    [
        ("vase jade jade jade", 19),
        ("fan fan fan fan", 8),
        ("scroll vase vase vase", 15),
        ("fan vase vase gold", 14),
        ("fan jade gold gold", 17),
        ("gold gold gold gold", 20),
        ("fan fan vase vase", None),
    ],
)
def test_the_best_reading_of_a_payment_counts(pay, honor):
    assert honors(("any", "same", "same", "same")).get(pile(pay)) == honor


def test_every_way_to_pay_is_listed_once():
    assert affordable(("same", "same"), pile("fan fan fan gold jade")) == (
        ("fan", "fan"),
        ("fan", "gold"),
        ("gold", "jade"),
    )


def test_two_copies_of_a_rumor_are_one_choice_and_one_is_taken():
    table = Table(seat(treasures="fan jade"), pavilion="legend_any legend_any")
    assert table.play("spread_rumor", rumor="legend_any", pay=["fan", "jade"]).view.pavilion == (
        "legend_any",
    )
