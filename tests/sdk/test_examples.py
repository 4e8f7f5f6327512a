"""Each example, run as its own program from outside the checkout, against a real server."""

import signal
import subprocess
import sys

import pytest
from tatami_client.bots import heuristic_bot

from tests.support.bots import environment_of, new_bot, running, seat_of
from tests.support.environment import ROOT, program
from tests.support.stack import wait_until

EXAMPLES = ROOT / "sdk" / "examples"
RANDOM = [sys.executable, "-m", "tatami_client.bots.random_bot"]
HEURISTIC = [sys.executable, "-m", "tatami_client.bots.heuristic_bot"]


@pytest.fixture
def start(bot, tmp_path):
    started = []

    def start(*command, **env):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        started.append(subprocess.Popen(command, env=environment_of(bot) | env, cwd=tmp_path, **options))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()


def output_of(process, status=0):
    output, _ = process.communicate(timeout=180)
    assert process.returncode == status, output
    assert "Traceback" not in output
    return output


def only_match(bot):
    [match] = bot.matches(mine=True)
    assert match["result"]["reason"] == "completed"
    return match


def test_the_heuristic_bot_beats_the_random_bot(server, bot, start):
    with new_bot(server) as rival:
        random_bot = start(*RANDOM, "--matches", "1", TATAMI_TOKEN=rival.token)
        challenger = start(*HEURISTIC, "--challenge", seat_of(rival), "--rated", "--matches", "1")
    assert "was won" in output_of(challenger)
    assert "was lost" in output_of(random_bot)
    assert only_match(bot)["rated"]


def test_the_javascript_bot_challenges_the_ai(bot, start):
    output = output_of(start(program("node"), EXAMPLES / "bot.mjs", "ai:easy"))
    assert f"Match {only_match(bot)['id']} is finished" in output


def test_the_javascript_bot_accepts_an_invitation(server, bot, start):
    start(program("node"), EXAMPLES / "bot.mjs")
    challenge = {"game": "strawberry-ninja", "seats": ["me", seat_of(bot)]}
    with new_bot(server) as host, running(host, heuristic_bot.decide, challenge=challenge, matches=1) as run:
        assert run.result(120)[0]["id"] == only_match(bot)["id"]


def test_a_policy_from_the_training_environment_plays_a_live_match(bot, start):
    output = output_of(start(sys.executable, EXAMPLES / "trained_policy.py", "--generations", "1"))
    assert only_match(bot)["id"] in output


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_a_bot_cleanly(bot, start, stop):
    process = start(*RANDOM, "--queue", "--players", "4")
    wait_until(lambda: list(bot.items("/queue")))
    process.send_signal(stop)
    assert "Stopped." in output_of(process)
    assert list(bot.items("/queue")) == []


@pytest.mark.parametrize(("token", "message"), [("", "set TATAMI_TOKEN"), ("wrong", "unauthenticated")])
def test_a_missing_or_wrong_token_is_explained(start, token, message):
    assert message in output_of(start(*RANDOM, TATAMI_TOKEN=token), status=1)
