"""AI turns and deadlines, done in this process as a worker does them."""

import sys

import pytest

from events import wake_ups
from events.workers import Worker
from games.catalog import GAMES
from games.record.verify import verify
from server.matches.workers import ai_moves, jobs
from tests.games.histories import standard
from tests.support.matches import BERRY, exported, run_workers


@pytest.mark.parametrize(
    ("game", "seats"), [("ninjato", ["ai:easy", "ai"]), (BERRY, ["ai:easy", "ai", "ai:hard"])]
)
def test_a_seeded_match_of_ai_seats_ends_and_repeats_exactly(ada, game, seats):
    matches = [ada.create(game, seats, seed="again") for _ in range(2)]
    run_workers()
    one, other = ([(e["by"], e["action"], e["facts"]) for e in ada.events(match)] for match in matches)
    assert one == other
    assert ada.read(matches[0])["result"]["reason"] == "completed"


def test_work_that_is_done_twice_or_late_has_no_further_effect(ada, clock):
    match = ada.create(BERRY, ["ai:easy", "me"])
    claim = jobs.QUICK_TURN.claim()
    assert jobs.QUICK_TURN.claim() is None
    for job in (jobs.play_turn, jobs.play_turn, jobs.enforce_deadline):
        job(claim)
    assert ada.read(match)["version"] == match["version"] + 1


def test_the_work_of_a_worker_that_died_is_taken_over(ada, clock):
    match = ada.create(BERRY, ["ai:easy", "me"])
    jobs.QUICK_TURN.claim()
    run_workers()
    assert ada.read(match)["to_act"] == 0
    clock.shift(2)
    run_workers()
    assert ada.read(match)["to_act"] == 1


def raises(known):
    raise ZeroDivisionError


def cheats(known):
    return "not an action"


def hangs(known):
    while True:
        pass


@pytest.mark.parametrize("fault", [raises, cheats, hangs, sys.exit])
def test_a_failing_ai_is_logged_and_a_legal_action_is_played(ada, monkeypatch, caplog, fault):
    monkeypatch.setitem(GAMES[BERRY].players, "easy", fault)
    monkeypatch.setitem(ai_moves.CPU_SECONDS, "easy", 0.01)
    match = ada.create(BERRY, ["ai:easy", "me"])
    run_workers()
    assert ada.read(match)["to_act"] == 1
    assert {record.match for record in caplog.records if record.levelname == "ERROR"} == {match["id"]}


def test_an_ai_that_kills_its_worker_is_not_asked_for_ever(ada, monkeypatch, clock):
    monkeypatch.setitem(GAMES[BERRY].players, "easy", lambda known: pytest.fail("asked again"))
    match = ada.create(BERRY, ["ai:easy", "me"])
    for _ in range(ai_moves.TRIES):
        jobs.QUICK_TURN.claim()
        clock.shift(60)
    jobs.play_turn(jobs.QUICK_TURN.claim())
    assert ada.read(match)["version"] == match["version"] + 1


def test_a_match_that_cannot_be_played_holds_up_no_other(ada, monkeypatch, caplog, clock):
    broken, sound = (clock.shift(1) or ada.create(BERRY, ["ai:easy", "me"]) for _ in range(2))
    play_turn = jobs.play_turn
    monkeypatch.setattr(
        jobs.QUICK_TURN, "handle", lambda claim: raises(0) if claim.id == broken["id"] else play_turn(claim)
    )
    run_workers()
    assert (ada.read(broken)["to_act"], ada.read(sound)["to_act"]) == (0, 1)
    assert "The job `quick` failed" in caplog.text


def test_accounts_are_served_in_turn_however_many_matches_each_has(ada, ben, monkeypatch, clock):
    for player in (ada, ada, ada, ada, ben):
        clock.shift(1)
        player.create(BERRY, ["ai:hard", "me"])
    served = []
    monkeypatch.setattr(jobs.SEARCH_TURN, "handle", lambda claim: served.append(claim.owner))
    Worker("search").run()
    assert served[:3] == [ada.id, ben.id, ada.id]


def test_deadlines_go_before_any_backlog_of_ai_turns(ada, monkeypatch, clock):
    for _ in range(3):
        ada.create(BERRY, ["ai:easy", "me"])
    ada.create(BERRY, ["me"], clock={"move_seconds": 1})
    clock.shift(1)
    done = []
    for job in (jobs.QUICK_TURN, jobs.DEADLINE):
        monkeypatch.setattr(job, "handle", lambda claim, job=job: done.append(job))
    Worker("quick").run()
    assert done[0] is jobs.DEADLINE


def test_the_sweeper_wakes_the_queue_whose_hint_was_lost(ada, monkeypatch, clock):
    woken = []
    monkeypatch.setattr(wake_ups, "wake", lambda queue, workers: woken.append((queue, workers)))
    wake_ups.wake_for_due_work()
    assert woken == []
    ada.create(BERRY, ["ai:hard", "me"])
    wake_ups.wake_for_due_work()
    assert woken == [("search", 1)]
    jobs.SEARCH_TURN.claim()
    wake_ups.wake_for_due_work()
    assert len(woken) == 1


@pytest.mark.parametrize("failure", [ZeroDivisionError, SystemExit])
@pytest.mark.parametrize("mover", ["player", "ai", "timeout"])
def test_a_match_whose_rules_fail_is_aborted_and_the_rest_go_on(ada, monkeypatch, clock, mover, failure):
    seats = ["ai:easy", "me"] if mover == "ai" else ["me"]
    broken = ada.create(
        BERRY, seats, clock={"move_seconds": 1, "on_timeout": "autoplay"} if mover == "timeout" else None
    )
    if mover == "timeout":
        broken = ada.act(broken)
    sound = ada.create(seats=["ai:easy", "ai:easy"])

    def fail(*_):
        raise failure

    with monkeypatch.context() as patch:
        patch.setattr(type(GAMES[BERRY].rules(standard(BERRY).cards, 1)), "decide", fail)
        if mover == "player":
            move = {"version": broken["version"], "action": broken["legal_actions"][0]}
            assert (
                ada.refused("POST", f"/matches/{broken['id']}/actions", move)["code"] == "match_not_running"
            )
        clock.shift(1)
        run_workers()
    assert (ada.read(broken)["status"], ada.read(sound)["status"]) == ("aborted", "finished")
    assert ada.events(broken)[-1]["text"].endswith("the game's rules failed.")
    assert verify(exported(ada, broken)).lineage[0].match.abort.reason == "game_error"
