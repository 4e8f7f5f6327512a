"""What becomes of matches once the database has been rewound. tests/deploy/test_restore.py does rewind it."""

import copy
from datetime import datetime, timedelta

import pytest

from config.cli.verify import _verdict
from games.engine.chance import commitment
from games.engine.errors import Invalid
from games.record import tables
from games.record.verify import verify
from server.matches.commands import restores
from server.matches.models import Heartbeat
from server.matches.storage import log, service_time
from server.notices.of_matches import notices_of
from tests.support.background import follow, rebuild, work
from tests.support.ladder import ratings
from tests.support.matches import all_decided, exported, play, seated, turn, types


def unsigned(export):
    return copy.deepcopy({name: value for name, value in export.items() if name != "signature"})


def test_a_rated_match_goes_on_unrated_from_a_new_seed_and_its_record_verifies(ada, ben):
    before = all_decided(seated(ada, ben, rated=True, visibility="public"), ada, ben)
    assert ada.get("/server")["restored_at"] is None
    assert restores.begin_epoch() == (1, [])
    assert ada.get("/server")["restored_at"]

    after, told = ada.read(before), ada.events(before, "&include=state,labels")[-1]
    assert (after["version"], after["rated"], after["seed"]) == (before["version"] + 1, False, None)
    assert after["epoch"] != before["epoch"] == ada.read(before, f"?at={before['version']}")["epoch"]
    assert (told["type"], told["state"]) == ("restored", after["state"])
    assert "no longer rated" in told["text"]
    assert ada.all("/matches?rated=true") == []
    [public] = [e["event"] for e in ada.all("/feed") if e.get("event", {}).get("type") == "restored"]
    assert "seed" not in told | public

    play(after, ada, ben, moves=25)
    ben.do(after, "resign")
    follow()
    assert not ratings()
    export = exported(ada, after)
    recorded = export["events"][before["version"]]
    assert commitment(recorded["seed"]) == told["seed_commitment"] == public["seed_commitment"]
    assert (export["rated"], export["seed_commitment"]) == (False, before["seed_commitment"])
    assert told["seed_commitment"] in _verdict(verify(export))
    assert len(tables.rows_of(export)["moves"]) == types(export["events"]).count("action")

    # The draws that followed do not come from the seed that the lost history may have shown.
    forged = unsigned(export)
    forged["events"][before["version"]].update(seed=export["seed"], seed_commitment=export["seed_commitment"])
    with pytest.raises(Invalid, match="facts"):
        verify(forged)

    ada.do(after, "review")
    work("review")
    review = ada.read(after, "/review")
    assert review["status"] == "done"
    assert {export["events"][move["version"] - 1]["type"] for move in review["moves"]} == {"action"}

    imported = ada.post("/imports", export)
    verify(exported(ada, imported))
    for at in (before["version"], after["version"], after["version"] + 5):
        fork = ada.do(after, "fork", {"at": at, "seats": ["me", "me"]})
        verify(exported(ada, ada.do(ada.act(fork), "resign")))
    assert ada.do(after, "rematch")["rated"]
    assert rebuild(check=True) == []


def test_a_waiting_match_is_dealt_from_the_new_seed_and_an_ended_one_is_left_alone(ada, ben):
    ended = ada.do(ada.create(), "resign")
    waiting = ada.create(seats=["me", "@ben"], seed="shown")
    dealt_before = seated(ada, ben, seed="shown")["state"]
    restores.begin_epoch()
    restores.begin_epoch()
    assert ada.read(ended)["version"] == ended["version"]
    ben.do(waiting, "join")
    assert ada.read(waiting)["state"] != dealt_before
    export = exported(ada, ada.do(waiting, "resign"))
    assert types(export["events"]) == ["created", "restored", "restored", "joined", "started", "aborted"]
    verify(export)


def test_what_was_meant_for_the_lost_history_is_not_applied(ada):
    lost = ada.act(ada.create())
    restores.begin_epoch()
    now = ada.read(lost)
    place = {"version": now["version"], "epoch": lost["epoch"]}
    for verb, more in (("actions", {"action": now["legal_actions"][0]}), ("undo", {})):
        problem = ada.refused("POST", f"/matches/{now['id']}/{verb}", place | more)
        assert (problem["code"], problem["reason"]) == ("stale_version", "history_rewound")
    assert ada.read(now, f"/wait?after=99&epoch={lost['epoch']}")["epoch"] == now["epoch"]

    undone = ada.do(now, "undo", place | {"epoch": now["epoch"]})
    assert undone["epoch"] == now["epoch"]
    verify(exported(ada, ada.do(ada.act(undone), "resign")))


def test_the_gap_costs_no_time_and_the_seat_to_act_is_told_again(ada, ben, monkeypatch):
    match = all_decided(seated(ada, ben, clock={"move_seconds": 60, "bank_seconds": 30}), ada, ben)
    real = service_time.now
    Heartbeat(service_time.SERVICE, real() + timedelta(seconds=80)).save()
    monkeypatch.setattr(service_time, "now", lambda: real() + timedelta(days=2))
    restores.begin_epoch()
    service_time.beat()

    player, shown = turn(match, ada, ben)
    left = datetime.fromisoformat(shown["deadline"]) - datetime.fromisoformat(shown["server_time"])
    assert 85 < left.total_seconds() <= 90.1
    before, after = (log.replay(match["id"], at).match for at in (match["version"], shown["version"]))
    assert notices_of(before, after) == [(player.id, "your_turn")]
    assert {seat["bank_seconds"] for seat in player.act(shown)["seats"]} == {30}
    verify(exported(ada, ada.do(match, "resign")))
