"""The runner against a real server. Strawberry Ninja serves wherever a short game will do."""

import pytest
from tatami_client import Client, Runner, TatamiError
from tatami_client.bots import heuristic_bot, random_bot

from tests.rigs.bot_trial import trial
from tests.support.bots import hasty, new_bot, running, seat_of
from tests.support.stack import wait_until

GAME = "strawberry-ninja"
SOLO = {"game": GAME, "seats": ["me"]}


def test_it_plays_as_many_matches_as_asked_and_no_more_at_once(bot):
    reported = []
    with running(bot, hasty, challenge=SOLO, matches=5, at_once=2, on_end=reported.append) as run:
        ended = run.result(60)
    assert reported == ended
    assert [match["status"] for match in bot.matches(mine=True)] == ["finished"] * 5
    for match in ended:
        assert sum(other["created_at"] <= match["created_at"] < other["ended_at"] for other in ended) <= 2


def test_with_history_each_seat_is_handed_the_events_that_it_may_read(bot):
    handed = []

    def decide(match):
        handed.append(match)
        if len(handed) == 12:
            bot.resign(match["id"])
        return hasty(match)

    challenge = {"game": "ninjato", "seats": ["me", "me"]}
    with running(bot, decide, challenge=challenge, matches=1, history=True) as run:
        [ended] = run.result(60)
    seen = [[event["facts"] for event in bot.events(ended["id"], seat=seat)] for seat in (0, 1)]
    assert seen[0] != seen[1]
    assert {match["to_act"] for match in handed} == {0, 1}
    for match in handed:
        assert [event["facts"] for event in match["events"]] == seen[match["to_act"]][: match["version"]]


def test_invitations_are_accepted_or_declined_by_the_rule(bot, person):
    refused = person.create_match(game="ninjato", seats=["me", seat_of(bot)])
    with running(bot, hasty, accept=lambda match: match["game"] == GAME, matches=1) as run:
        assert person.wait(refused["id"])["status"] == "aborted"
        welcome = person.create_match(game=GAME, seats=["me", seat_of(bot)])
        while not (match := person.wait(welcome["id"]))["ended_at"]:
            person.act(match, hasty(match))
        assert [match["id"] for match in run.result(60)] == [welcome["id"]]


def test_an_invitation_waits_until_there_is_room(bot, person):
    first, second = (person.create_match(game=GAME, seats=["me", seat_of(bot)]) for _ in range(2))

    def statuses():
        return {person.match(match["id"])["status"]: match for match in (first, second)}

    with running(bot, hasty, at_once=1):
        seen = wait_until(lambda: "running" in (now := statuses()) and now)
        assert set(seen) == {"running", "open"}
        person.resign(seen["running"]["id"])
        assert person.wait(seen["open"]["id"])["status"] == "running"


def test_two_bots_meet_in_the_queue_and_are_rated(server, bot):
    options = {"queue": {"game": "ninjato", "rated": True}, "matches": 1}
    with (
        new_bot(server) as rival,
        running(bot, heuristic_bot.decide, **options) as one,
        running(rival, hasty, **options) as two,
    ):
        [match], [same] = one.result(120), two.result(120)
        [rating] = bot.player(bot.me()["username"])["ratings"]
        assert list(bot.items("/queue")) == list(rival.items("/queue")) == []
    assert (match["id"], match["origin"]) == (same["id"], "queue")
    assert match["result"]["winners"] == match["your_seats"]
    assert (rating["rating"], rating["history"][0]["match_id"]) == (1579, match["id"])


def test_stopping_withdraws_the_queue_entry(bot):
    with running(bot, hasty, queue={"game": GAME, "players": 4}) as run:
        wait_until(lambda: list(bot.items("/queue")))
    assert (run.result(), list(bot.items("/queue"))) == ([], [])


@pytest.mark.parametrize(("mistake", "logged"), [(lambda: 1 / 0, "ZeroDivisionError"), (dict, "type")])
def test_a_failing_decision_is_logged_stops_no_other_match_and_is_asked_again(bot, caplog, mistake, logged):
    cursed = bot.create_match(**SOLO)["id"]
    ended = []

    def flawed(match):
        return mistake() if match["id"] == cursed and len(ended) < 2 else hasty(match)

    with running(bot, flawed, challenge=SOLO, matches=3, on_end=ended.append) as run:
        assert run.result(60)[-1]["id"] == cursed
    assert f"Match {cursed}" in caplog.text
    assert logged in caplog.text


def test_a_decision_that_the_clock_overtook_is_dropped(bot):
    match = bot.create_match(**SOLO, clock={"move_seconds": 2})

    def late_once(seen):
        if any(event["by"] == "player" for event in bot.events(seen["id"])) and not overtaken:
            overtaken.append(bot.wait(seen["id"], after=seen["version"]))
        return hasty(seen)

    overtaken = []
    with running(bot, late_once, matches=1) as run:
        assert run.result(60)[0]["result"]["reason"] == "completed"
    assert "timeout" in [event["by"] for event in bot.events(match["id"])]


def test_a_new_run_takes_up_the_matches_of_the_last(bot):
    def two_moves_then_stop(match):
        if match["version"] > 4:
            first.stop()
        return hasty(match)

    options = {"url": bot.url, "token": bot.token, "challenge": SOLO, "matches": 1}
    first = Runner(two_moves_then_stop, **options)
    assert first.run() == []
    [left] = bot.matches(mine=True, status="running")

    assert [match["id"] for match in Runner(hasty, **options).run()] == [left["id"]]
    assert len(list(bot.matches(mine=True))) == 1


def test_a_challenge_that_can_never_work_ends_the_run_with_the_cause(bot):
    with running(bot, hasty, challenge={"game": "chess", "seats": ["me"]}) as run:
        assert run.exception(60).code == "invalid_request"


def test_a_replaced_token_ends_the_run(person):
    made = person.create_bot("b" + person.me()["username"])
    with Client(person.url, made["token"]) as bot:
        with running(bot, hasty, queue={"game": GAME, "players": 3}) as run:
            wait_until(lambda: list(bot.items("/queue")))
            person.request("POST", f"/bots/{made['account']['username']}/token")
            assert run.exception(60).code == "unauthenticated"
        with pytest.raises(TatamiError, match="unauthenticated"):
            bot.me()


def test_fifty_matches_outlast_a_crash_of_the_server_under_default_limits(start_stack):
    parts = ["web", "quick", "sweeper"]
    stack = start_stack({"TATAMI_RATE_LIMITS": "on"}, parts)
    challenge = {"game": GAME, "seats": ["me", "ai:easy"], "clock": {"move_seconds": 60}}
    outcome = trial(stack.url, lambda: stack.restart(*parts), random_bot.decide, challenge, 50)
    assert (outcome.completed, outcome.timeouts) == (50, 0)
    assert outcome.running_at_restart > 25
