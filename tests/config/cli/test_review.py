import json

import pytest

from config.cli import review
from tests.support.commands import run_tatami
from tests.support.environment import ROOT
from tests.support.live import Remote
from tests.support.manual import blocks
from tests.support.matches import exported
from tests.support.reviews import resigned


@pytest.fixture
def file(ada, tmp_path):
    path = tmp_path / "match.json"
    path.write_text(json.dumps(exported(ada, resigned(ada, 20))))
    return str(path)


@pytest.mark.slow
def test_a_review_needs_no_server_or_database():
    [example] = blocks("docs/analysis.md", "sh", "Reviews")
    done = run_tatami(*example.split()[1:], env={"PYTHONPROFILEIMPORTTIME": "1"}, cwd=ROOT)
    assert (done.returncode, "django.db" in done.stderr) == (0, False)
    assert all(words in done.stdout for words in ("Played: ", "Better: ", "The better move", "are in honor"))


def test_one_seat_can_be_picked(file, capsys):
    assert review.main([file, "--seat", "1", "--json"]) == 0
    assert {move["seat"] for move in json.loads(capsys.readouterr().out)["moves"]} == {1}
    assert (review.main([file, "--seat", "2"]), "no seat 2" in capsys.readouterr().err) == (1, True)
    assert (review.main([file + "x"]), "No such file" in capsys.readouterr().err) == (1, True)


def test_a_match_is_read_from_a_server(server, capsys):
    ada = Remote(server.url)
    assert review.main([f"{server.url}/#/matches/{resigned(ada)['id']}?at=3", "--json"]) == 0
    assert len(json.loads(capsys.readouterr().out)["moves"]) == 8
    assert review.main([f"{server.api}/matches/{ada.create()['id']}"]) == 1
    assert "needs one that has ended" in capsys.readouterr().err
