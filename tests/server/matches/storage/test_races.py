"""Requests and workers at the same instant, each on a connection of its own."""

import threading
from collections import Counter
from functools import partial

import pytest

from server import announcements
from tests.support import background
from tests.support.accounts import at_once
from tests.support.fixtures import sign_up
from tests.support.matches import BERRY, SHORTEST, recorded, run_workers, types


@pytest.fixture
def ada(committed_db, no_limits):
    return sign_up("ada")


def move(player, match, action):
    return partial(
        player.send,
        "POST",
        f"/matches/{match['id']}/actions",
        {"version": match["version"], "action": action},
    )


def test_twenty_copies_of_an_action_are_one_event(ada):
    match = ada.create(BERRY, ["me"])
    answers = at_once([move(ada, match, match["legal_actions"][0])] * 20)
    assert Counter((a.status_code, a.get("Idempotent-Replayed")) for a in answers) == {
        (200, None): 1,
        (200, "true"): 19,
    }
    assert types(ada.events(match)).count("action") == 1


def test_of_twenty_different_actions_one_stands(ada):
    match = ada.create(BERRY, ["me"])
    actions = match["legal_actions"][:20]
    codes = [
        answer.json().get("code") for answer in at_once([move(ada, match, action) for action in actions])
    ]
    assert Counter(codes) == {None: 1, "stale_version": 19}
    assert [event["action"] for event in ada.events(match)[2:]] == [actions[codes.index(None)]]


def test_of_an_action_and_its_timeout_one_stands_and_the_client_is_told_which(ada, clock):
    for _ in range(8):
        match = ada.act(ada.create(BERRY, ["me"], clock={"move_seconds": 1, "on_timeout": "forfeit"}))
        clock.shift(1)
        answer, *_ = at_once([move(ada, match, match["legal_actions"][0]), run_workers, run_workers])
        followed = types(ada.events(match, f"&after={match['version']}"))
        told = answer.json().get("code")
        assert (told, followed) in [(None, ["action"]), ("match_not_running", ["forfeited", "finished"])]


def test_several_workers_apply_each_deadline_once(ada, clock):
    matches = [ada.act(ada.create(BERRY, ["me"], clock={"move_seconds": 1})) for _ in range(30)]
    clock.shift(1)
    at_once([run_workers] * 4)
    assert {ada.read(match)["version"] - match["version"] for match in matches} == {1}


def test_one_of_many_takes_the_last_seat_and_the_match_starts_once(ada):
    match = ada.create(seats=["me", "open"])
    rivals = [sign_up(f"rival{n}") for n in range(8)]
    answers = at_once([partial(rival.send, "POST", f"/matches/{match['id']}/join") for rival in rivals])
    assert Counter(answer.json().get("code") for answer in answers) == {None: 1, "match_not_open": 7}
    assert types(ada.events(match)) == ["created", "joined", "started"]


def test_one_key_makes_one_match_and_one_match_has_one_rematch(ada):
    create = partial(ada.post, "/matches", {"game": BERRY, "seats": ["me"]}, headers={"Idempotency-Key": "k"})
    [match_id] = {match["id"] for match in at_once([create] * 6)}
    ada.do({"id": match_id}, "resign")
    assert len({match["id"] for match in at_once([partial(ada.do, {"id": match_id}, "rematch")] * 6)}) == 1
    assert len(ada.all("/matches")) == 2


def test_a_stored_move_is_a_200_whatever_becomes_of_its_announcement(ada, monkeypatch):
    def broken(*_):
        raise ConnectionError

    monkeypatch.setattr(announcements._sender, "_send", broken)
    assert ada.act(ada.create())["version"] == 3


def test_rebuild_runs_beside_play_and_finds_nothing_wrong(ada):
    done = threading.Event()

    def play():
        try:
            return [recorded(ada, SHORTEST[BERRY])["status"] for _ in range(4)]
        finally:
            done.set()

    def rebuild(check):
        found = []
        while not done.is_set():
            found += background.rebuild(check=check)
        return found

    assert at_once([play, partial(rebuild, True), partial(rebuild, False)]) == [["finished"] * 4, [], []]
