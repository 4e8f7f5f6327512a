from importlib.resources import files

import pytest

from config.cli.edition import main
from games.catalog import GAMES
from tests.games.histories import standard

pytestmark = pytest.mark.slow


@pytest.fixture
def check(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(text, *arguments):
        (tmp_path / "mine.toml").write_text(text)
        return main(["check", "mine.toml", *arguments]), "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize("game", GAMES)
def test_a_valid_file_is_told_the_id_that_it_will_have(check, game):
    status, printed = check((files("seeds") / "editions" / game / "standard-1.toml").read_text())
    assert status == 0
    assert standard(game).hash[:24] in printed


def test_a_fault_is_printed_with_its_file_line_and_entry(check):
    assert check('game = "strawberry-ninja"\n[field]\nhole = { copies = 10 }\n') == (
        1,
        "mine.toml: line 3: /field/hole/effect: `effect` is required.\n",
    )


def test_the_game_is_named_by_the_file_or_by_a_flag(check):
    text = '[field]\nhole = { effect = "tunnel", copies = 10 }\n'
    assert check(text) == (1, "mine.toml: /game: `game` must be one of: ninjato, strawberry-ninja.\n")
    assert check(text, "--game", "strawberry-ninja")[0] == 0


def test_control_characters_in_the_file_do_not_reach_the_terminal(check):
    assert "Unknown field `\\x1b[2J`" in check('game = "ninjato"\n"\\u001b[2J" = 1\n')[1]


def test_a_missing_file_is_reported(tmp_path, capsys):
    assert main(["check", str(tmp_path / "none.toml")]) == 2
    assert "No such file" in capsys.readouterr().err
