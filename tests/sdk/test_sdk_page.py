"""The code on the SDK's page, run as a reader would paste it."""

import json
import re
import subprocess
import sys

import pytest

from tests.support.bots import environment_of, new_bot
from tests.support.environment import ROOT
from tests.support.pasting import paste
from tests.support.stack import wait_until


def blocks(heading, language, page="docs/sdk.md"):
    section = (ROOT / page).read_text().split(f"# {heading}\n")[1].split("\n## ")[0]
    return re.findall(rf"^```{language}\n(.*?)^```", section, re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize(
    ("command", "section", "matches"),
    [
        (["bash", "-ec"], ("Ready-made bots", "sh"), 2),
        (["python", "-c"], ("The client", "python"), 1),
        (["python", "-c"], ("tatami-client", "python", "sdk/README.md"), 1),
    ],
)
def test_a_block_finishes_its_matches(server, tmp_path, command, section, matches):
    with new_bot(server) as bot:
        done = paste([*command, *blocks(*section)], tmp_path, environment_of(bot))
        assert done.returncode == 0, done.stderr
        assert [match["status"] for match in bot.matches(mine=True)] == ["finished"] * matches


def test_the_bot_to_leave_running_and_the_ladders_request_share_an_entry(server, tmp_path):
    with new_bot(server) as bot:
        process = subprocess.Popen(
            [sys.executable, "-c", *blocks("The runner", "python")], env=environment_of(bot)
        )
        try:
            [entry] = wait_until(lambda: list(bot.items("/queue")))
            done = paste(
                ["bash", "-ec", *blocks("The queue", "sh", "docs/ladder.md")], tmp_path, environment_of(bot)
            )
        finally:
            process.kill()
            process.wait()
            bot.leave_queue()
    assert json.loads(done.stdout)["id"] == entry["id"]
