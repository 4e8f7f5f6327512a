import pytest

from games.record.verify import verify
from tests.games.elimination import LEDGE
from tests.support.fixtures import sign_up
from tests.support.matches import exported, run_workers, seated
from tests.support.packages import in_catalog

JUMP, WAIT = ({"type": "move", "jump": jump} for jump in (True, False))


@pytest.fixture
def players(ada, ben):
    with in_catalog(LEDGE):
        yield ada, ben, sign_up("cleo")


def played(players, *actions):
    match = seated(*players, game="ledge")
    for player, action in zip(players, actions, strict=True):
        match = player.act(match, action)
    return match


def test_the_last_one_still_in_wins_when_a_rival_resigns(players):
    match = players[1].do(played(players, JUMP, WAIT, WAIT), "resign")
    assert match["result"] == {"scores": None, "ranks": [2, 3, 1], "winners": [2], "reason": "forfeit"}
    verify(exported(players[0], match))


def test_the_last_one_still_in_wins_when_a_rival_is_put_out_after_another_left(players):
    match = players[1].do(played(players, WAIT, WAIT, WAIT), "resign")
    assert match["status"] == "running"
    match = players[0].act(match, JUMP)
    assert (match["result"]["ranks"], match["result"]["winners"]) == ([2, 3, 1], [2])
    verify(exported(players[0], match))


def test_a_timeout_plays_the_safe_action_and_not_the_easy_ais(players, clock):
    match = seated(*players, game="ledge", clock={"move_seconds": 10})
    for player in players:
        match = player.act(match, WAIT)
    clock.shift(10)
    run_workers()
    last = players[0].events(match)[-1]
    assert (last["by"], last["action"]) == ("timeout", WAIT)
