"""The code in the bot guide, run as a reader would paste it."""

import json
import re
import shutil
import subprocess
import sys

import pytest

from tests.support.bots import environment_of, new_bot
from tests.support.environment import ROOT, clean_environment, program, unavailable
from tests.support.pasting import paste
from tests.support.stack import wait_until


def blocks(heading, language, page="docs/bots.md"):
    section = (ROOT / page).read_text().split(f"# {heading}\n")[1].split("\n## ")[0]
    return re.findall(rf"^```{language}\n(.*?)^```", section, re.DOTALL | re.MULTILINE)


def test_the_first_four_blocks_end_in_a_rated_match(server, tmp_path):
    program("curl")
    checkout = tmp_path / "tatami"
    shutil.copytree(ROOT / "sdk", checkout / "sdk")
    steps = blocks("A rated match in five minutes", "sh")
    done = paste(["bash", "-ec", "".join(steps)], checkout, clean_environment() | {"TATAMI_URL": server.url})
    if "No matching distribution found" in done.stderr:
        unavailable("a package index for pip")

    assert (len(steps), done.returncode) == (4, 0), done.stderr
    assert len((tmp_path / "my-bot" / "bot.py").read_text().splitlines()) <= 10
    [rating] = json.loads(done.stdout)["ratings"]
    assert rating["matches"] == 1
    assert rating["history"][0]["match_id"] in done.stderr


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
