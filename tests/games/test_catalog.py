"""Entry points, as a process with those packages installed finds them."""

import pytest

from tests.support.commands import run_tatami
from tests.support.environment import ROOT
from tests.support.packages import EXAMPLE, lay_out

pytestmark = pytest.mark.slow

KUHN = (ROOT / "tests/games/kuhn.py").read_text()
VARIANTS = """
from dataclasses import replace as changed

SHADOW = changed(KUHN, id="ninjato")
TWIN, OTHER_TWIN = changed(KUHN, id="twin"), changed(KUHN, id="twin")
SHOUTING = changed(KUHN, id="Kuhn Poker")
UNTAGGED = changed(KUHN, id="untagged", action_type=Nothing)
CARDLESS = changed(KUHN, id="cardless", edition_type=Dealt)
"""
CAUSES = {
    "absent = no_such_module:GAME": "No module named 'no_such_module'",
    "exits = exits:GAME": "SystemExit: 3",
    "rules = poker:KuhnRules": "must name a `Game`",
    "shadow = poker:SHADOW": "`ninjato` is claimed by Tatami itself and by poker:SHADOW",
    "twin = poker:TWIN": "`twin` is claimed by poker:OTHER_TWIN and by poker:TWIN",
    "other = poker:OTHER_TWIN": "`twin` is claimed by",
    "shouting = poker:SHOUTING": "The id 'Kuhn Poker' must be",
    "untagged = poker:UNTAGGED": "`action_type` must be a struct with a `tag`",
    "cardless = poker:CARDLESS": "Mend `editions`",
}


@pytest.fixture
def mixed(tmp_path):
    lay_out(tmp_path, "exits", "raise SystemExit(3)")
    return lay_out(tmp_path, "poker", KUHN + VARIANTS, "kuhn = poker:KUHN", *CAUSES)


def test_each_broken_entry_point_is_named_with_its_cause_and_the_rest_load(mixed):
    done = run_tatami("game", "list", env=mixed)
    assert [line.split()[0] for line in done.stdout.splitlines()] == ["ninjato", "strawberry-ninja", "kuhn"]
    assert done.returncode == 1
    lines = done.stderr.splitlines()
    assert len(lines) == len(CAUSES)
    for entry, cause in CAUSES.items():
        assert any(f"`{entry}` of the package poker" in line and cause in line for line in lines), entry


def test_checking_a_game_that_was_left_out_says_why(mixed):
    done = run_tatami("game", "check", "untagged", env=mixed)
    assert done.returncode == 1
    assert "`action_type` must be a struct with a `tag`" in done.stderr


def test_a_game_of_the_released_protocol_is_checked_and_played_unchanged(mixed):
    assert run_tatami("game", "check", "kuhn", env=mixed).stdout.endswith("Kuhn poker keeps every law.\n")
    played = run_tatami("arena", "kuhn", "hard", "random", "--games", "4", "--jobs", "1", env=mixed)
    assert played.stdout.startswith("Kuhn poker, 4 games"), played.stderr


def test_a_game_that_goes_through_a_set_of_strings_is_caught_by_the_second_process(tmp_path):
    source = (EXAMPLE / "tatami_auction.py").read_text()
    source = source.replace(
        "unsold = step.state.unsold", "unsold = [*map(int, {*map(str, step.state.unsold)})]"
    )
    env = lay_out(tmp_path, "tatami_auction", source, "auction = tatami_auction:AUCTION")
    done = run_tatami("game", "check", "auction", env=env | {"PYTHONHASHSEED": "1"})
    assert done.returncode == 1
    assert "sort a set before going through it" in done.stdout
    assert done.stdout.endswith("Auction breaks 1 of the laws.\n")
