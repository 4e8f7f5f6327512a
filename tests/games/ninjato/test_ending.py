import pytest

from games.ninjato.ending import final_scores, multiplier, result
from tests.games.ninjato.table import RULES, after_round, seat


def score(player, *rivals):
    return final_scores(RULES.box, [player, *rivals])[0]


def test_the_game_ends_after_round_seven_with_treasures_and_elites_added():
    table = after_round(7, seat(honor=10, treasures="fan gold", elites="archer twins"), seat(honor=14))
    assert (table.asked, table.view.round, table.me.honor) == ((None, "over"), 7, 15)
    assert (RULES.result(table.state).scores, RULES.result(table.state).winners) == ((15, 14), (0,))


def test_a_set_of_three_rumors_multiplies_by_four():
    assert [multiplier(count) for count in range(7)] == [0, 1, 2, 4, 5, 6, 8]


def test_each_kind_of_rumor_counts_its_own_thing():
    final = score(
        seat(
            rumors="warrior_fan master_fan master_vase courtier_any courtier_any courtier_fan",
            elites="archer twins twins",
            ready="nudge",
            used="disguise_crane",
            envoys="taira_14 minamoto_16",
        )
    )
    assert (final.warrior, final.master, final.courtier) == (3, 4, 8)


def test_a_legend_does_not_count_its_own_kind():
    assert score(seat(rumors="legend_fan legend_jade warrior_fan dishonor_fan master_fan")).legend == 6


@pytest.mark.parametrize(("rivals", "each"), [(0, 6), (1, 4), (2, 2), (3, 2)])
def test_dishonor_is_worth_less_the_more_seats_hold_it(rivals, each):
    others = [seat(rumors="dishonor_any")] * rivals
    assert score(seat(rumors="dishonor_fan dishonor_jade"), *others).dishonor == 2 * each


def test_ties_go_to_more_envoys_and_then_the_oldest():
    seats = (
        seat(envoys="taira_66"),
        seat(envoys="taira_14 taira_22"),
        seat(envoys="minamoto_70"),
        seat(honor=1),
    )
    assert result(RULES.box, seats).ranks == (4, 2, 3, 1)


def test_seats_that_tie_in_everything_share_the_rank():
    ranking = result(RULES.box, [seat(honor=5), seat(honor=3), seat(honor=5)])
    assert (ranking.ranks, ranking.winners) == ((1, 3, 1), (0, 2))
