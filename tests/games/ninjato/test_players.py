from random import Random
from statistics import fmean

import pytest
from msgspec.structs import replace

from games.ai.turn import choose, situation
from games.engine.game import LEVELS
from games.ninjato import actions
from games.ninjato.ai import weights
from games.ninjato.ai.appraisal import Appraiser, Style
from games.ninjato.ai.features import NAMES
from games.ninjato.ai.judge import Judge
from games.ninjato.ai.lookahead import Budget, Lookahead
from games.ninjato.ai.raid_plan import Foresight
from games.ninjato.game import NINJATO
from tests.games.contests import contest
from tests.games.histories import History, standard
from tests.games.ninjato.table import RULES, Table, after_round, house, last_turn, raiding, seat

planners = pytest.mark.parametrize("level", ["medium", "hard", "expert"])


def decision(level, table):
    return choose(NINJATO, level, situation(RULES, table.state, list, "seed", 1))


@planners
def test_no_card_or_tile_is_wasted_on_an_attack(level):
    table = raiding(seat(hand="2 3 3 5", ready="plus_two nudge"), guard="guard_1")
    assert decision(level, table) == actions.Attack(2, 0, ())


@planners
def test_a_switch_wins_a_fight_that_was_lost(level):
    table = raiding(seat(hand="1", ready="switch"), guard="guard_5", loot="jade jade")
    assert decision(level, table) == actions.SwitchApproach()


@planners
def test_a_refresh_wins_a_fight_that_was_lost(level):
    table = raiding(seat(hand="1", ready="refresh", used="set_six swap"), guard="guard_5", loot="jade jade")
    assert decision(level, table) == actions.RefreshSkill("set_six")


@planners
def test_a_fan_is_swapped_for_gold_before_leaving(level):
    table = raiding(seat(ready="swap"), house("gold"), guard=None, loot="fan")
    assert decision(level, table) == actions.SwapTreasure("fan", "gold", False)


@pytest.mark.parametrize("level", LEVELS)
def test_rich_loot_is_not_risked_with_an_empty_hand(level):
    assert decision(level, raiding(seat(), guard=None, loot="jade jade vase")) == actions.Leave()


@planners
def test_banzai_is_called_when_no_guard_can_win(level):
    table = raiding(seat(hand="3 5 5"), house("gold"), guard=None, loot="jade jade")
    assert decision(level, table) == actions.Banzai()


@planners
def test_an_emptied_house_goes_to_the_clan_that_the_seat_leads(level):
    table = raiding(seat(hand="5", envoys="minamoto_70 minamoto_55"), house("jade"), round=3).attack(5)
    assert decision(level, table) == actions.PlaceToken("minamoto", 8)


@planners
def test_the_last_shuriken_turns_treasure_into_honor(level):
    table = last_turn(7, seat(), seat(hand="5 5", treasures="jade jade jade"), palace="taira_47")
    assert decision(level, table) == actions.BribeEnvoy("taira_47", ("jade", "jade", "jade"))


@planners
def test_a_disguise_goes_where_it_wins_a_clan(level):
    me = seat(envoys="taira_14 minamoto_16", ready="disguise_crane")
    assert decision(level, after_round(5, me, seat(envoys="taira_66"))) == actions.Disguise("taira_14")


@planners
def test_a_rumor_worth_more_than_the_honor_is_taken(level):
    me = seat(envoys="taira_66", elites="archer archer monk monk twins", rumors="warrior_fan warrior_jade")
    assert decision(level, after_round(7, me, pavilion="warrior_any")) == actions.TakeRumor("warrior_any")


def test_a_search_whose_effort_is_spent_stops_in_mid_playout_and_keeps_its_appraisal():
    state = Table(seat(hand="1 3 3 5 5", ready="phantom switch"), seat(hand="1 2 3 4")).state
    style = Style(weights.load("two_seats"), rivalry=1, foresight=Foresight(guards=3, attacks=1))
    ranking = Appraiser(RULES, style).ranking(state, RULES.legal_actions(state))

    def search(effort):
        budget = Budget(steps=30, effort=effort, candidates=3, margin=1000, turns=1)
        lookahead = Lookahead(Appraiser(RULES, style), budget)
        return lookahead.best(ranking, lambda: state, Random(1)), lookahead.steps

    assert search(effort=1) == (ranking[0][0], 1)
    assert search(effort=10**9)[1] >= 30


def test_each_feature_has_a_name_and_each_weight_a_feature():
    state = Table(seat(hand="1", treasures="fan", ready="nudge", envoys="taira_14")).state
    judge = Judge(RULES.box, weights.load("rules_of_thumb"), rivalry=0)
    groups = judge.features(state, 0, judge.estate(state, state.players[0]))
    assert {group: len(values) for group, _, _, values in groups} == {g: len(n) for g, n in NAMES.items()}
    for name in ("rules_of_thumb", "two_seats", "more_seats"):
        for group, rows in weights.read(name).items():
            assert set(rows) <= set(NAMES[group])
            assert all(len(row) == len(weights.KNOTS) for row in rows.values())


@pytest.mark.parametrize(
    ("better", "worse", "games"), [("easy", "random", 2), ("medium", "easy", 8), ("hard", "easy", 2)]
)
def test_a_higher_level_scores_more(better, worse, games):
    results = contest("ninjato", [better, worse], "levels", games)
    assert fmean(first.score - second.score for first, second in results) > 10


# To the expert the clans differ here, since it sees which envoys are for sale.
@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_a_tie_between_clans_falls_by_lot(level):
    history = History(standard("ninjato"), 2, {}, "ties").play_at_random()
    raiding = next(each.state for each in history.positions if each.state.raid)
    # Nobody has an envoy, and each clan but the house's own holds two houses of the same honor.
    tokens = [("minamoto", 2), ("taira", 4), ("taira", 6), ("go_shirakawa", 4), ("go_shirakawa", 6)]
    houses = [replace(raiding.houses[0], clan=clan, honor=honor, plain=(), red=()) for clan, honor in tokens]
    raid = replace(raiding.raid, house=0, guard=None)
    state = replace(raiding, phase="token", houses=tuple(houses), raid=raid)
    chosen = [choose(NINJATO, level, situation(RULES, state, list, str(seed), 1)) for seed in range(20)]
    assert {action.clan for action in chosen} == {"taira", "go_shirakawa"}
