import pytest

from games.ai.arena import Showing, play_game, standing, wilson_interval
from games.catalog import GAMES
from tests.games.histories import rules_of, standard


@pytest.mark.parametrize(
    ("rate", "games", "interval"),
    [(0.5, 100, (0.4038, 0.5962)), (1.0, 200, (0.9812, 1.0)), (0.0, 10, (0.0, 0.2775))],
)
def test_the_interval_is_wilsons(rate, games, interval):
    assert wilson_interval(rate, games) == pytest.approx(interval, abs=1e-4)


def test_a_standing_adds_up_games_and_decisions():
    row = standing("easy", [Showing(1.0, 90, [0.1, 0.2]), Showing(0.5, 70, [0.6])])
    assert (row.win_rate, row.mean_score, row.max_decision_seconds) == (0.75, 80, 0.6)
    assert (row.mean_decision_seconds, row.mean_score_margin) == pytest.approx((0.3, 19.6))


def test_the_99th_percentile_leaves_out_one_decision_in_a_hundred():
    row = standing("easy", [Showing(1.0, 90, range(200, 0, -1))])
    assert (row.p99_decision_seconds, row.max_decision_seconds) == (198, 200)


def test_a_showing_follows_its_player_around_the_table():
    game, rules = GAMES["ninjato"], rules_of(standard("ninjato"))

    def scores(players, rotation):
        return [
            showing.score for showing in play_game(game, rules, game.options_type(), players, "s", rotation)
        ]

    first, second, third = scores(["easy", "random", "random"], 0)
    assert first > max(second, third)
    assert scores(["random", "easy", "random"], 1) == [third, first, second]
