"""A game from another package whose code never returns."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from events.time_limits import Overrun, within
from server import plug_ins
from tests.support.matches import play, run_workers
from tests.support.packages import example, plugged_in


@pytest.fixture(autouse=True)
def _short_limits(monkeypatch):
    monkeypatch.setattr(plug_ins, "SECONDS", 0.05)
    monkeypatch.setitem(plug_ins.SECONDS_OF, "breakdown", 0.05)


def loop(*_):
    while True:
        with suppress(Exception):
            sum(range(100))


def doze():
    while True:
        time.sleep(0.001)


@pytest.mark.parametrize("endless", [loop, doze, lambda: within(60, loop)])
def test_a_call_is_stopped_on_any_thread_which_then_goes_on(endless):
    with ThreadPoolExecutor(1) as thread:
        with pytest.raises(Overrun, match=r"0\.01 s"):
            thread.submit(within, 0.01, endless).result()
        assert thread.submit(within, 1, int, "7").result() == 7


@pytest.mark.parametrize("seats", [["me", "me"], ["ai:easy", "me"]])
def test_a_loop_in_decide_aborts_that_match(ada, caplog, seats):
    with plugged_in(decide=loop):
        broken, sound = ada.create("auction", seats), ada.create(seats=["ai:easy", "me"])
        if broken["legal_actions"] and seats[0] == "me":
            move = {"version": broken["version"], "action": broken["legal_actions"][0]}
            assert ada.refused("POST", f"/matches/{broken['id']}/actions", move)["reason"] == "game_error"
        run_workers()
        assert (ada.read(broken)["abort_reason"], ada.read(sound)["to_act"]) == ("game_error", 1)
    assert "The game `auction` took over 0.05 s of processor time in `decide`" in caplog.text


def test_a_loop_in_view_is_waited_for_once_and_spoils_no_other_match(ada, caplog):
    calls = []

    def view(rules, state, viewer):
        if state.bids == (7,):
            loop(calls.append(viewer))
        return example().AuctionRules.view(rules, state, viewer)

    with plugged_in(view=view):
        broken, sound = ada.create("auction"), ada.create("auction")
        move = {"version": broken["version"], "action": {"type": "bid", "coins": 7}}
        assert ada.refused("POST", f"/matches/{broken['id']}/actions", move)["code"] == "internal_error"
        calls.clear()
        assert ada.refused("GET", f"/matches/{broken['id']}")["code"] == "internal_error"
        assert (len(ada.all("/matches?mine=true")), calls) == (2, [])
        assert ada.act(sound)["status"] == "running"
    assert "The game `auction` took over 0.05 s of processor time in `view`" in caplog.text


def test_a_loop_in_breakdown_costs_only_its_figures(ada, caplog):
    with plugged_in(breakdown=loop):
        match = ada.create("auction", ["me", "ai:easy"])
        while match["status"] == "running":
            play(match, ada)
            run_workers()
            match = ada.read(match)
        seen = ada.get("/players/ada/stats")
    assert (seen["matches"], seen["breakdown"]) == (1, None)
    assert "The game `auction` took over 0.05 s of processor time in `breakdown`" in caplog.text
