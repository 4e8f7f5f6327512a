"""The tutorial, followed as a reader would."""

import re

import pytest

from games.laws import Sample, check, judge, secrecy
from tests.support.environment import ROOT, clean_environment
from tests.support.packages import EXAMPLE, install
from tests.support.pasting import paste

PAGE = (ROOT / "docs/new-game.md").read_text()


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE)


def built(parts):
    names = {"__name__": __name__}
    exec("\n".join(parts), names)
    return names["AUCTION"]


def test_the_steps_add_up_to_the_example():
    def lines(text):
        return [line for line in text.splitlines() if line]

    assert lines("".join(blocks("python"))) == lines((EXAMPLE / "tatami_auction.py").read_text())
    assert blocks("toml") == [(EXAMPLE / "pyproject.toml").read_text()]


@pytest.mark.slow
def test_it_is_a_game_before_it_has_secrets_or_words():
    *steps, _secrets, _words, game = blocks("python")
    assert [verdict for verdict in check(built([*steps, game])) if verdict.fault] == []


def test_the_check_says_what_the_page_shows():
    game = built(part.replace("def redact_action", "def deleted") for part in blocks("python"))
    law, _, fault = judge(secrecy.actions_keep_secrets, Sample.at_random(game, {}))
    said = f"BROKEN  {law}\n{fault}"
    assert [line for line in blocks("text")[0].splitlines() if line.strip(" .") not in said] == []


@pytest.mark.slow
def test_the_package_installs_and_the_commands_run(tmp_path):
    package = tmp_path / "auction"
    package.mkdir()
    (package / "tatami_auction.py").write_text("\n".join(blocks("python")))
    (package / "pyproject.toml").write_text(blocks("toml")[0])
    env = clean_environment() | install(package, tmp_path / "site")
    done = paste(["sh", "-ec", blocks("sh")[0]], tmp_path, env)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "Auction keeps every law.\nAuction, 4 games" in done.stdout
