"""The tutorial, followed as a reader would."""

import pytest

from games.laws import Sample, check, judge, secrecy
from tests.support.environment import clean_environment
from tests.support.manual import blocks, paste
from tests.support.packages import EXAMPLE, install

STEPS = blocks("docs/new-game.md", "python")


def built(parts):
    names = {"__name__": __name__}
    exec("\n".join(parts), names)
    return names["AUCTION"]


def test_the_steps_add_up_to_the_example():
    def lines(code):
        return [line for line in code.splitlines() if line]

    assert lines("".join(STEPS)) == lines((EXAMPLE / "tatami_auction.py").read_text())
    assert blocks("docs/new-game.md", "toml") == [(EXAMPLE / "pyproject.toml").read_text()]


@pytest.mark.slow
def test_it_is_a_game_before_it_has_secrets_or_words():
    *steps, _secrets, _words, game = STEPS
    assert [verdict for verdict in check(built([*steps, game])) if verdict.fault] == []


def test_the_check_says_what_the_page_shows():
    game = built(part.replace("def redact_action", "def deleted") for part in STEPS)
    law, _, fault = judge(secrecy.actions_keep_secrets, Sample.at_random(game, {}))
    said = f"BROKEN  {law}\n{fault}"
    [shown] = blocks("docs/new-game.md", "text")
    assert [line for line in shown.splitlines() if line.strip(" .") not in said] == []


@pytest.mark.slow
def test_the_package_installs_and_the_commands_run(tmp_path):
    package = tmp_path / "auction"
    package.mkdir()
    (package / "tatami_auction.py").write_text("\n".join(STEPS))
    (package / "pyproject.toml").write_text(*blocks("docs/new-game.md", "toml"))
    env = clean_environment() | install(package, tmp_path / "site")
    done = paste(["sh", "-ec", *blocks("docs/new-game.md", "sh")], tmp_path, env)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "Auction keeps every law.\nAuction, 4 games" in done.stdout
