import json
import subprocess
import sys

import pytest

from config.cli.arena import main
from config.local.parts import tatami

pytestmark = pytest.mark.slow


def test_the_table_has_a_row_for_each_player(capsys):
    assert main(["ninjato", "easy", "random", "--games", "2", "--jobs", "1"]) == 0
    rows = [line.split()[:2] for line in capsys.readouterr().out.splitlines()]
    assert ["easy", "100.0%"] in rows
    assert ["random", "0.0%"] in rows


def test_several_processes_give_the_results_of_one():
    def results(jobs):
        command = tatami(
            "arena", "strawberry-ninja", "easy", "random", "--games", "12", "--json", "--jobs", jobs
        )
        report = json.loads(subprocess.check_output([*command, "--options", '{"difficult": true}']))
        assert report["options"] == {"difficult": True, "field": None}
        return [(row["player"], row["win_rate"], row["mean_score"]) for row in report["standings"]]

    assert results("2") == results("1")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["ninjato", "easy"], "2 to 4 players"),
        (["strawberry-ninja", "expert"], "Strawberry Ninja has no expert AI"),
        (["ninjato", "easy", "easy", "--games", "0"], "at least 1"),
        (["strawberry-ninja", "easy", "--options", '{"hard": true}'], "Unknown field `hard`"),
        (["strawberry-ninja", "easy", "--options", "difficult"], "Not valid JSON"),
    ],
)
def test_wrong_arguments_are_named(arguments, cause, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(arguments)
    assert cause in capsys.readouterr().err


def test_the_offline_commands_load_no_django():
    code = "import sys, config.cli.arena, config.cli.edition; print('django' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
