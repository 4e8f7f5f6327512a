"""The bot guide and the pages beside it, run as a reader would paste them."""

import json
import re
import sys

import pytest

from tests.support.environment import ROOT, clean_environment, program
from tests.support.manual import blocks, paste


def test_the_guide_leads_to_a_bot_that_beats_medium_and_to_a_rated_match(server, tmp_path):
    program("curl"), program("node")
    checkout = tmp_path / "tatami"
    checkout.mkdir()
    (checkout / ".venv").symlink_to(sys.prefix)
    (checkout / "sdk").symlink_to(ROOT / "sdk")
    script = "".join(blocks("docs/bots.md", "sh"))
    done = paste(["bash", "-ec", script], checkout, clean_environment() | {"TATAMI_URL": server.url})
    assert done.returncode == 0, done.stderr

    assert re.findall("honor a game: (.*), where", done.stdout)[0] == "raid"
    assert "Settled: v2.py:decide is better than v1.py:decide" in done.stdout
    assert "Settled: v3.py:decide is better than medium" in done.stdout
    games = (
        json.loads((tmp_path / f"my-bot/{each}/0.json").read_text()) for each in ("python", "javascript")
    )
    in_python, in_javascript = ([event.get("action") for event in game["events"]] for game in games)
    assert in_python == in_javascript
    played = json.loads((tmp_path / "my-bot/played/1.json").read_text())
    assert f"(Pdb) {played['events'][2]['action']}\n" in done.stdout
    [rating] = json.loads(done.stdout.splitlines()[-1])["ratings"]
    assert rating["matches"] == 1
    assert rating["history"][0]["match_id"] in done.stderr


@pytest.mark.slow
def test_the_javascript_bot_plays_in_the_arena():
    program("node")
    done = paste(["bash", "-ec", *blocks("docs/bot-tools.md", "sh", "The arena")], ROOT, clean_environment())
    assert done.returncode == 0, done.stderr
    assert "Without luck, cmd:node sdk/examples/bot.mjs --stdio scores" in done.stdout
    assert "error" not in done.stdout


def test_the_simulation_example_plays_to_the_end(capsys):
    exec(*blocks("docs/bot-tools.md", "python", "Simulation"), {})
    assert re.fullmatch(r"\[\d+, \d+\] over\n", capsys.readouterr().out)


@pytest.mark.slow
def test_the_search_bot_is_short_and_plays_whole_games():
    assert len((ROOT / "sdk/examples/search_bot.py").read_text().splitlines()) < 60
    [command] = blocks("docs/bot-tools.md", "sh", "Simulation")
    done = paste(
        [*command.split(), "--games=2", "--no-luck", "--json"],
        ROOT,
        clean_environment(),
    )
    report = json.loads(done.stdout)
    assert report["failures"] == []
    assert report["standings"][0]["mean_score"] > 60
