from random import Random

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from games.simulation import Simulation
from games.training import action_for, observe, single_agent


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("game", "opponents"),
    [("ninjato", ["medium"]), ("ninjato", ["random", "easy"]), ("strawberry-ninja", [])],
)
def test_gymnasiums_own_check_passes(game, opponents):
    check_env(single_agent(game, opponents))


def test_it_is_the_seeded_game_against_those_levels_in_order():
    env, rng = single_agent("ninjato", ["easy", "medium"], seat=1), Random(0)
    game, (observation, info), over = Simulation.new("ninjato", 3, seed=7), env.reset(seed=7), False
    while game.result is None:
        if game.to_act != 1:
            game = game.step(game.choose("medium" if game.to_act else "easy"))
            continue
        match = {"game": "ninjato", "viewer": 1, "state": game.view(1), "legal_actions": game.legal_actions}
        assert np.array_equal(observation, observe(match)["observation"])
        assert np.array_equal(env.action_masks(), observe(match)["action_mask"])
        index = rng.choice(np.flatnonzero(env.action_masks()))
        observation, reward, over, _, info = env.step(index)
        game = game.step(action_for(match, index))
    assert (over, reward, info) == (True, -1, {"score": game.result["scores"][1], "rank": 3})


def test_the_seat_is_drawn_and_an_action_outside_the_mask_loses():
    env = single_agent("ninjato", ["random"])
    assert {env.reset(seed=seed)[1]["seat"] for seed in range(10)} == {0, 1}
    assert env.step(np.flatnonzero(~env.action_masks())[0])[1:] == (-1, True, False, {"illegal_action": True})


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((["best"],), "list of random, easy"),
        (("easy",), "is a list"),
        (([],), "2 to 4"),
        ((["easy"], 2), "0 to 1"),
    ],
)
def test_bad_input_is_named(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        single_agent("ninjato", *arguments)
