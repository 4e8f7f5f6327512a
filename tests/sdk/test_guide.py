"""The code in the bot guide, run as a reader would paste it."""

import json
import re
import shutil

from tests.support.environment import ROOT, clean_environment, program, unavailable
from tests.support.pasting import paste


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
