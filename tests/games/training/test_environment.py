import hashlib
import subprocess
import sys
from random import Random

import msgspec
import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from games.catalog import GAMES
from games.training import action_for, env, observe
from games.training.encoding import encoding_for
from tests.games.histories import History, plain, replayed, standard
from tests.games.recorded import RECORDED

TABLES = [(game.id, seats) for game in GAMES.values() for seats in (game.min_seats, game.max_seats)]
TUNNELS = {"field": {"hole": {"effect": "tunnel", "copies": 10}}}


def served(history, state, seat):
    """The part of a match that `observe` reads."""
    legal = history.rules.legal_actions(state) if seat == history.rules.active(state) else []
    view = history.rules.view(state, seat)
    return plain({"game": history.game.id, "viewer": seat, "state": view, "legal_actions": legal})


# PettingZoo exempts its own masked games from these two warnings by name.
@pytest.mark.filterwarnings("ignore:Observation space for each agent", "ignore:Observation is not a NumPy")
@pytest.mark.parametrize(("game", "seats"), TABLES)
def test_pettingzoos_own_checks_pass(game, seats):
    api_test(env(game, seats), num_cycles=300)
    seed_test(lambda: env(game, seats))


@pytest.mark.parametrize(("game", "seats"), TABLES)
def test_a_policy_sees_and_does_the_same_in_training_and_in_a_match(game, seats):
    table, history, rng = env(game, seats), History(standard(game), seats, {}, "7"), Random(0)
    table.reset(seed=7)
    while history.rules.active(history.last.state) is not None:
        for seat in range(seats):
            live, trained = observe(served(history, history.last.state, seat)), table.observe(f"seat_{seat}")
            assert all(np.array_equal(live[part], trained[part]) for part in ("observation", "action_mask"))
        index = rng.choice(np.flatnonzero(table.last()[0]["action_mask"]))
        table.step(index)
        history.play(msgspec.convert(action_for({"game": game}, index), history.game.action_type))

    result = history.rules.result(history.last.state)
    for agent in table.agent_iter():
        _, reward, terminated, _, info = table.last()
        seat = table.possible_agents.index(agent)
        assert terminated
        assert reward == (1 if seat in result.winners else -1)
        assert info == {"score": result.scores[seat], "rank": result.ranks[seat]}
        table.step(None)


@pytest.mark.parametrize("game", GAMES)
def test_the_mask_holds_exactly_the_legal_actions_of_recorded_games(game):
    space, encoding = env(game).observation_space("seat_0"), encoding_for(game)
    for history in (replayed(record) for record in RECORDED if record["game"] == game):
        for position in history.positions[:-1]:
            state, rules = position.state, history.rules
            observation = observe(served(history, state, rules.active(state)))
            masked = {encoding.action(index) for index in np.flatnonzero(observation["action_mask"])}
            assert masked == set(rules.legal_actions(state))
            assert space.contains(observation)


@pytest.mark.parametrize(
    ("game", "expected"), [("ninjato", "148bb42641e5"), ("strawberry-ninja", "738d07f679e2")]
)
def test_indexes_and_features_keep_their_meaning_for_trained_policies(game, expected):
    history = replayed(next(record for record in RECORDED if record["game"] == game))
    layout = hashlib.sha256(msgspec.json.encode(encoding_for(game).actions))
    for position in history.positions:
        layout.update(observe(served(history, position.state, 0))["observation"].astype("<f4").tobytes())
    assert layout.hexdigest()[:12] == expected


def test_resets_after_a_seeded_one_deal_new_games_repeatably():
    def deals():
        table = env("ninjato")
        for seed in (1, None, None):
            table.reset(seed=seed)
            yield table.observe("seat_0")["observation"].tobytes()

    assert list(deals()) == list(deals())
    assert len(set(deals())) == 3


def test_an_illegal_action_is_refused_and_changes_nothing():
    table = env("strawberry-ninja")
    table.reset(seed=1)
    before = table.last()[0]
    with pytest.raises(ValueError, match="not in the `action_mask` of seat_0"):
        table.step(np.flatnonzero(before["action_mask"] == 0)[0])
    with pytest.raises(ValueError, match="from 0 to 169"):
        table.step(-1)
    assert np.array_equal(table.last()[0]["observation"], before["observation"])


def test_rendering_tells_the_last_action_without_its_secrets():
    table = env("strawberry-ninja", render_mode="ansi")
    table.reset(seed=1)
    table.step(0)
    assert table.render().startswith("seat_0 lays out the field")
    assert "Ninja hides" not in table.render()


def test_an_edition_is_given_by_its_card_data():
    table = env("strawberry-ninja", edition=TUNNELS)
    table.reset(seed=1)
    history = History(encoding_for("strawberry-ninja", TUNNELS).edition, 1, {}, "1")
    match = served(history, history.last.state, 0) | {"edition": history.edition.id}
    assert np.array_equal(observe(match, TUNNELS)["observation"], table.last()[0]["observation"])
    with pytest.raises(ValueError, match="pass its card data"):
        observe(match)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"game": "chess"}, "no game 'chess'"),
        ({"game": "ninjato", "seats": 1}, "2 to 4 seats"),
        ({"game": "ninjato", "options": {"difficult": True}}, "Unknown field `difficult`"),
        ({"game": "ninjato", "edition": TUNNELS}, "edition: "),
        ({"game": "ninjato", "render_mode": "rgb_array"}, "render_mode"),
    ],
)
def test_wrong_settings_are_named(settings, cause):
    with pytest.raises(ValueError, match=cause):
        env(**settings)


@pytest.mark.parametrize("viewer", [None, "all"])
def test_only_a_seat_can_be_observed(viewer):
    history = History(standard("ninjato"), 2, {}, "1")
    with pytest.raises(ValueError, match="from a seat"):
        observe(served(history, history.last.state, viewer))


def test_training_loads_no_django():
    code = "import sys, games.training; games.training.env('ninjato').reset(); print('django' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
