from datetime import datetime, timedelta

import pytest

from server.matches.storage import service_time
from tests.support.background import rebuild
from tests.support.matches import all_decided, play, run_workers, seated, turn, types


def seconds_left(match):
    return (
        datetime.fromisoformat(match["deadline"]) - datetime.fromisoformat(match["server_time"])
    ).total_seconds()


def timed(ada, ben, **clock):
    """A match in which both have decided, and a turn of ada's has just begun."""
    match = all_decided(seated(ada, ben, clock={"move_seconds": 10} | clock), ada, ben)
    for seat in (1, 0):
        match = play(match, ada, ben, until=lambda match, seat=seat: match["to_act"] == seat)
    return ada.read(match)


def after(seconds, clock, player, match):
    clock.shift(seconds)
    run_workers()
    return player.read(match)


def stay_up(clock, seconds):
    for _ in range(seconds):
        clock.shift(1)
        service_time.beat()


def test_a_decision_has_its_move_time_and_then_the_bank(ada, ben, clock):
    match = timed(ada, ben, bank_seconds=30)
    assert seconds_left(match) == 40
    clock.shift(12.5)
    match = ada.act(match, {"type": "visit_dojo"})
    assert (seconds_left(match), [seat["bank_seconds"] for seat in match["seats"]]) == (37.5, [27.5, 30])
    clock.shift(9)
    assert ada.act(match)["seats"][0]["bank_seconds"] == 27.5


def test_a_timeout_is_never_early_and_plays_until_another_is_to_act(ada, ben, clock):
    match = timed(ada, ben)
    assert after(9.999, clock, ada, match)["version"] == match["version"]
    later = after(0.001, clock, ada, match)
    played = ada.events(match, f"&after={match['version']}")
    assert {(event["type"], event["seat"], event["by"]) for event in played} == {("action", 0, "timeout")}
    assert (later["to_act"], seconds_left(later)) == (1, 10)


def test_the_third_timeout_in_a_row_forfeits_and_an_action_starts_the_count_anew(ada, ben, clock):
    match = timed(ada, ben)

    def time_out_ada():
        later = after(10, clock, ada, match)
        return later if later["result"] else play(later, ada, ben, until=lambda match: match["to_act"] == 0)

    time_out_ada()
    play(time_out_ada(), ada)
    play(ada.read(match), ada, ben, until=lambda match: match["to_act"] == 0)
    assert [time_out_ada()["status"] for _ in range(3)] == ["running", "running", "finished"]
    assert types(ada.events(match))[-2:] == ["forfeited", "finished"]
    assert ada.read(match)["result"] == {"scores": None, "ranks": [2, 1], "winners": [1], "reason": "forfeit"}


def test_in_a_one_seat_match_a_timeout_is_one_action(ada, clock):
    match = ada.act(ada.create("strawberry-ninja", ["me"], clock={"move_seconds": 1}))
    versions = [after(1, clock, ada, match)["version"] - match["version"] for _ in range(3)]
    assert (versions, ada.read(match)["seats"][0]["status"]) == ([1, 2, 4], "forfeited")


def test_forfeit_needs_only_one(ada, ben, clock):
    seat = after(12, clock, ada, timed(ada, ben, on_timeout="forfeit", bank_seconds=2))["seats"][0]
    assert (seat["status"], seat["bank_seconds"]) == ("forfeited", 0)


def test_a_timeout_before_a_first_decision_aborts(ada, ben, clock):
    assert after(10, clock, ada, seated(ada, ben, clock={"move_seconds": 10}))["abort_reason"] == "timed_out"


def test_a_late_action_stands_if_it_beats_its_timeout(ada, ben, clock):
    match = timed(ada, ben, on_timeout="forfeit")
    clock.shift(11)
    late = ada.act(match)
    assert after(0, clock, ada, match)["version"] == late["version"]


def test_an_action_that_loses_to_its_timeout_is_told_so_even_if_it_is_the_same(ada, ben, clock):
    match = timed(ada, ben)
    after(10, clock, ada, match)
    move = {
        "version": match["version"],
        "action": ada.events(match, f"&after={match['version']}")[0]["action"],
    }
    assert ada.refused("POST", f"/matches/{match['id']}/actions", move)["code"] == "stale_version"


def test_only_an_action_restarts_the_clock(ada, ben, cleo, clock):
    players = (ada, ben, cleo)
    mover, match = turn(all_decided(seated(*players, clock={"move_seconds": 10}), *players), *players)
    clock.shift(4)
    other = next(player for player in players if player is not mover)
    assert other.do(match, "resign")["deadline"] == match["deadline"]


def test_an_ai_seat_has_no_deadline(ada, clock):
    assert ada.create("strawberry-ninja", ["ai:easy", "me"], clock={"move_seconds": 1})["deadline"] is None


@pytest.mark.parametrize("recorded_first", [True, False])
def test_time_in_which_the_service_was_down_is_given_back(ada, ben, clock, recorded_first):
    service_time.beat()
    match = timed(ada, ben, bank_seconds=5, on_timeout="forfeit")
    stay_up(clock, 4)
    clock.shift(3600)
    if recorded_first:
        service_time.beat()
    back = after(0, clock, ada, match)
    assert (back["status"], seconds_left(back)) == ("running", 11)
    moved = ada.act(back, {"type": "visit_dojo"})
    assert moved["seats"][0]["bank_seconds"] == 5
    service_time.beat()
    stay_up(clock, 14)
    assert after(0, clock, ada, match)["status"] == "running"
    stay_up(clock, 1)
    assert after(0, clock, ada, match)["status"] == "finished"
    assert ada.read(match, f"?at={moved['version']}")["deadline"] == moved["deadline"]
    assert rebuild(check=True) == []


def test_a_deadline_is_not_enforced_until_the_service_is_known_to_have_been_up_for_it(ada, ben, clock):
    service_time.beat()
    match = timed(ada, ben, move_seconds=1)
    assert after(timedelta(seconds=1), clock, ada, match)["version"] == match["version"]
    service_time.beat()
    assert after(0, clock, ada, match)["version"] > match["version"]
