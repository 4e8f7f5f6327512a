import pytest

from tests.games.ninjato.table import after_round, house, seat


def honors(table):
    return [player.honor for player in table.view.players]


@pytest.mark.parametrize("number", range(1, 8))
def test_the_clans_are_scored_after_rounds_three_five_and_seven(number):
    assert (after_round(number, seat(envoys="taira_31")).view.phase == "reward") == (number in (3, 5, 7))


def test_influence_places_the_seats_and_then_the_oldest_envoy():
    assert after_round(3, seat(envoys="taira_66"), seat(envoys="taira_14 taira_22")).asked == (1, "reward")
    assert after_round(3, seat(envoys="taira_66"), seat(envoys="minamoto_70 taira_22")).asked == (0, "reward")


def test_when_the_first_takes_the_honor_the_second_picks_a_rumor_for_no_honor():
    table = after_round(3, seat(envoys="taira_66"), seat(envoys="taira_14"), pavilion="legend_jade")
    assert table.play("take_honor").asked == (1, "reward")
    assert (table.view.scoring.took_honor, table.can("take_honor")) == (("taira",), False)
    table.play("take_rumor", rumor="legend_jade")
    assert (honors(table), table.view.players[1].rumors) == ([6, 0], ("legend_jade",))
    assert (len(table.view.pavilion), table.view.scoring, table.view.round) == (4, None, 4)


def test_when_the_first_takes_a_rumor_the_second_gains_the_honor_and_the_third_nothing():
    seats = seat(envoys="taira_66"), seat(envoys="taira_22"), seat(envoys="taira_14")
    table = after_round(3, *seats, pavilion="legend_jade").play("take_rumor", rumor="legend_jade")
    assert (honors(table), table.view.phase) == ([0, 6, 0], "place")


def test_every_first_place_picks_before_any_second_in_the_editions_order():
    table = after_round(
        3, seat(envoys="go_shirakawa_63 minamoto_70"), seat(envoys="go_shirakawa_18 taira_14")
    )
    picks = []
    while table.view.scoring.place == 1:
        picks.append(table.view.scoring.clan)
        table.play("take_honor")
    assert picks == ["go_shirakawa", "taira", "minamoto"]
    assert (table.view.scoring.clan, table.asked) == ("go_shirakawa", (1, "reward"))


def test_a_clan_on_no_house_gives_no_honor():
    houses = [house("fan", clan="minamoto", honor=5), house("fan", clan="minamoto", honor=6)]
    assert honors(after_round(3, seat(envoys="taira_14"), houses=houses).play("take_honor")) == [0, 0]


def test_an_empty_pavilion_leaves_the_second_nothing():
    table = after_round(3, seat(envoys="taira_66"), seat(envoys="taira_14"), pavilion="", rumors_pile="")
    assert table.play("take_honor").view.phase == "place"


def test_a_disguise_needs_a_masked_envoy():
    assert after_round(5, seat(envoys="taira_31", ready="disguise_crane")).view.phase == "reward"
    table = after_round(5, seat(envoys="taira_14 taira_31", ready="disguise_crane"))
    assert table.legal("disguise") == {"taira_14"}


def test_disguises_are_declared_in_the_new_order():
    seats = seat(envoys="taira_14", ready="disguise_crane"), seat(envoys="taira_22", used="disguise_tiger")
    table = after_round(5, *seats, dojo_stack=(1,))
    assert table.asked == (1, "disguise")
    assert table.play("pass").asked == (0, "disguise")
    assert table.play("pass").asked == (1, "reward")


def test_two_disguises_may_go_on_one_envoy_and_stay_used():
    seats = seat(envoys="taira_14", ready="disguise_crane disguise_tiger"), seat(envoys="taira_31 taira_66")
    table = after_round(5, *seats).play("disguise", envoy="taira_14")
    assert table.me.used == ("disguise_crane",)
    assert table.play("disguise", envoy="taira_14").asked == (0, "reward")
    table.play("take_rumor", rumor=table.view.pavilion[0])
    assert (table.view.round, table.me.ready) == (6, ())
