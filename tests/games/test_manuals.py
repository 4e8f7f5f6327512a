"""The manual's examples of editions and training, and its account of each game's facts."""

import json
import re
from typing import get_args

import httpx
import msgspec
import numpy as np
import pytest

from config.cli import edition
from games.catalog import GAMES
from games.training import env, observe
from tests.support.environment import clean_environment, program
from tests.support.manual import blocks, paste, text

AT_RANDOM, POLICY_AS_A_BOT = blocks("docs/bot-tools.md", "python", "Training")


@pytest.fixture
def token(server):
    return httpx.post(f"{server.api}/accounts", json={}).json()["token"]


def test_the_example_edition_is_checked_uploaded_and_played_by_pasting(server, token, tmp_path):
    program("curl")
    (tmp_path / "mine.toml").write_text(*blocks("docs/playing.md", "toml"))
    environment = clean_environment() | {"TATAMI_URL": server.url, "TATAMI_TOKEN": token}
    steps = [*blocks("docs/playing.md", "sh"), *blocks("docs/api.md", "sh", "Editions")]
    checked, created = (paste(["sh", "-ec", step], tmp_path, environment).stdout for step in steps)
    match = json.loads(created)
    assert match["status"] == "running"
    assert f"its id will be {match['edition']}." in checked


def test_the_example_edition_with_a_fault_is_refused_as_the_page_shows(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    [sound] = blocks("docs/playing.md", "toml")
    (tmp_path / "mine.toml").write_text(sound.replace("copies = 3", 'copies = "3"'))
    assert edition.main(["check", "mine.toml"]) == 1
    assert [capsys.readouterr().err] == blocks("docs/playing.md", "text")


def test_the_training_example_plays_a_game_to_its_end(capsys):
    exec(AT_RANDOM, {})
    assert len(re.findall(r"seat_\d -?1.0 \{'score'", capsys.readouterr().out)) == 2


@pytest.mark.parametrize("game", GAMES)
def test_a_policy_sees_the_same_on_a_live_server_as_in_training(server, token, game):
    table = env(game, seats=2)
    table.reset(seed=7)
    example = {"policy": lambda seen: np.flatnonzero(seen["action_mask"])[0]}
    exec(POLICY_AS_A_BOT, example)
    with httpx.Client(base_url=server.api, headers={"Authorization": f"Bearer {token}"}) as api:
        match = api.post("/matches", json={"game": game, "seats": ["me", "me"], "seed": "7"}).json()
        for _ in range(10):
            live, trained = observe(match), table.last()[0]
            assert all(np.array_equal(live[part], trained[part]) for part in trained)
            table.step(example["policy"](live))
            body = {"version": match["version"], "action": example["bot"](match)}
            match = api.post(f"/matches/{match['id']}/actions", json=body).raise_for_status().json()


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_the_sizes_of_the_spaces_are_as_documented(game):
    space = env(game.id).observation_space("seat_0")
    sizes = f"{space['observation'].shape[0]:,} | {space['action_mask'].shape[0]:,}"
    assert f"| {game.name} | {sizes} |" in text("docs/bot-tools.md")


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_every_fact_has_a_description_for_the_schema(game):
    facts = msgspec.json.schema(game.fact_type)["$defs"]
    assert [each for each in get_args(game.fact_type) if not facts[each.__name__].get("description")] == []
