"""The code on the SDK's page, run as a reader would paste it."""

import json
import subprocess
import sys

import pytest

from tests.support.bots import environment_of, new_bot
from tests.support.manual import blocks, paste
from tests.support.stack import wait_until

LEFT_RUNNING, CLIENT = blocks("docs/sdk.md", "python")


@pytest.mark.parametrize(
    ("command", "matches"),
    [
        (["bash", "-ec", *blocks("docs/sdk.md", "sh", "Python")], 2),
        (["python", "-c", CLIENT], 1),
        (["python", "-c", *blocks("sdk/README.md", "python")], 1),
    ],
)
def test_a_block_finishes_its_matches(server, tmp_path, command, matches):
    with new_bot(server) as bot:
        done = paste(command, tmp_path, environment_of(bot))
        assert done.returncode == 0, done.stderr
        assert [match["status"] for match in bot.matches(mine=True)] == ["finished"] * matches


def test_the_bot_to_leave_running_and_the_ladders_request_share_an_entry(server, tmp_path):
    with new_bot(server) as bot:
        process = subprocess.Popen([sys.executable, "-c", LEFT_RUNNING], env=environment_of(bot))
        try:
            [entry] = wait_until(lambda: list(bot.items("/queue")))
            done = paste(
                ["bash", "-ec", *blocks("docs/competitions.md", "sh", "The queue")],
                tmp_path,
                environment_of(bot),
            )
        finally:
            process.kill()
            process.wait()
            bot.leave_queue()
    assert json.loads(done.stdout)["id"] == entry["id"]
