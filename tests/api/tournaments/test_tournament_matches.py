"""What sets a tournament's match apart from any other."""

import pytest

from games.record.clock import Clock
from games.record.settings import Place
from games.record.verify import verify
from server.matches.commands.creation import create_in_tournament
from server.matches.storage import service_time
from tests.support.background import rebuild
from tests.support.matches import exported, lines, run_workers, turn


def paired(*players):
    places = tuple(Place(player.id) for player in players)
    made = create_in_tournament(
        "cup", "ninjato", places, Clock(move_seconds=1), "public", is_rated=False, invite=None
    )
    return {"id": made}


@pytest.mark.parametrize("how", ["resigned", "forfeited"])
def test_leaving_before_a_first_decision_is_a_loss_that_verifies_and_imports(ada, ben, clock, how):
    service_time.beat()
    leaver, match = turn(paired(ada, ben), ada, ben)
    assert (match["origin"], match["tournament_id"], match["status"]) == ("tournament", "cup", "running")
    if how == "resigned":
        leaver.do(match, "resign")
    else:
        for _ in range(3):
            clock.shift(0.5)
            service_time.beat()
        run_workers()
    ended = ada.read(match)
    assert ended["seats"][match["to_act"]]["status"] == how
    assert (ended["result"]["reason"], ended["result"]["winners"]) == ("forfeit", [1 - match["to_act"]])

    copy = ben.post("/imports", exported(ada, match))
    assert (copy["result"], copy["origin"], copy["tournament_id"]) == (ended["result"], "import", None)
    verify(exported(ben, copy))
    assert [each["id"] for each in ben.all("/matches?tournament=cup")] == [match["id"]]
    assert [each["tournament_id"] for each in lines(ben.send("GET", "/exports?tournament=cup"))] == ["cup"]
    assert ben.all("/matches?tournament=other") == []
    assert rebuild(check=True) == []


def test_there_are_no_hints_and_no_undo(ada, ben):
    player, match = turn(paired(ada, ben), ada, ben)
    assert "tournament" in player.refused("GET", f"/matches/{match['id']}/hint")["detail"]
    match = player.act(match)
    refusal = player.refused("POST", f"/matches/{match['id']}/undo", {"version": match["version"]})
    assert (refusal["code"], refusal["detail"]) == ("cannot_undo", "Nothing can be undone in a tournament.")
