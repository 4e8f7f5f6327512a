import pytest

from tests.games.recorded import RECORDED
from tests.support.matches import DOJO, SHORTEST, play, recorded, run_workers, seated, turn, types


def attempt(player, match, action, version=None):
    body = {"version": match["version"] if version is None else version, "action": action}
    return player.send("POST", f"/matches/{match['id']}/actions", body)


@pytest.mark.parametrize("game", SHORTEST)
def test_a_recorded_game_is_played_to_its_result_an_event_an_action(ada, game):
    record = SHORTEST[game]
    match = recorded(ada, record)
    assert (match["status"], match["to_act"], match["legal_actions"]) == ("finished", None, [])
    assert match["result"] == record["result"] | {"reason": "completed"}
    events = ada.events(match)
    assert types(events) == ["created", "started", *["action"] * len(record["actions"]), "finished"]
    assert [event["version"] for event in events] == list(range(1, match["version"] + 1))
    assert [event["action"] for event in events[2:-1]] == record["actions"]
    assert all(event["text"] and "makes a choice" not in event["text"] for event in events)


def test_the_order_of_checks(ada, ben, cleo):
    match = seated(ada, ben)
    mover, _ = turn(match, ada, ben)
    waiter = ben if mover is ada else ada
    illegal = {"type": "draw_card"}
    assert attempt(cleo, match, illegal, 1).json()["code"] == "forbidden"
    stale = attempt(waiter, match, illegal, 1).json()
    assert (stale["code"], stale["version"]) == ("stale_version", match["version"])
    assert attempt(waiter, match, illegal, 2**53).json()["code"] == "stale_version"
    assert attempt(waiter, match, illegal).json()["code"] == "not_your_turn"
    assert attempt(mover, match, illegal).json()["code"] == "illegal_action"
    assert ada.read(match)["version"] == match["version"]
    ada.do(match, "resign")
    assert attempt(waiter, match, illegal, 1).json()["code"] == "match_not_running"


def test_a_retry_stores_nothing_however_late_it_comes(ada, ben):
    match = seated(ada, ben)
    mover, _ = turn(match, ada, ben)
    first = attempt(mover, match, DOJO)
    assert "Idempotent-Replayed" not in first
    for moves in (0, 10):
        now = mover.read(play(match, ada, ben, moves=moves))
        again = attempt(mover, match, DOJO)
        assert (again.status_code, again["Idempotent-Replayed"]) == (200, "true")
        assert again.json()["version"] == now["version"] == mover.read(match)["version"]
    ada.do(match, "resign")
    assert attempt(mover, match, DOJO).json()["status"] == "finished"


def test_only_the_same_account_version_and_action_are_a_retry(ada, ben):
    match = seated(ada, ben)
    mover, _ = turn(match, ada, ben)
    attempt(mover, match, DOJO)
    assert attempt(ben if mover is ada else ada, match, DOJO).json()["code"] == "stale_version"
    other = {"type": "raid", "house": 0, "approach": "stealth"}
    assert attempt(mover, match, other).json()["code"] == "stale_version"


def test_a_list_in_an_action_is_taken_in_any_order_and_stored_sorted(ada):
    record, index = min(
        (
            (record, index)
            for record in RECORDED
            for index, action in enumerate(record["actions"])
            if isinstance(action.get("pay"), list) and len(set(action["pay"])) > 1
        ),
        key=lambda found: found[1],
    )
    match, action = recorded(ada, record, moves=index), record["actions"][index]
    assert attempt(ada, match, action | {"pay": action["pay"][::-1]}).status_code == 200
    assert ada.events(match)[-1]["action"] == action
    assert attempt(ada, match, action)["Idempotent-Replayed"] == "true"


@pytest.mark.parametrize(
    ("action", "pointer"),
    [
        ({"type": "raid", "house": True, "approach": "stealth"}, "/action/house"),
        ({"type": "raid", "house": "3", "approach": "stealth"}, "/action/house"),
        ({"type": "raid", "house": 1}, "/action/approach"),
        ({"type": "visit_dojo", "bow": 1}, "/action/bow"),
        ({"type": "fly"}, "/action/type"),
        ({}, "/action/type"),
        ([], "/action"),
    ],
)
def test_a_malformed_action_is_refused_by_name(ada, action, pointer):
    problem = attempt(ada, ada.create(), action).json()
    assert (problem["code"], problem["errors"][0]["pointer"]) == ("invalid_request", pointer)


def test_pass_and_play_shows_the_seat_that_is_to_act(ada):
    match = ada.create()
    first = match["to_act"]
    match = play(match, ada, until=lambda match: match["to_act"] != first)
    assert (match["viewer"], match["state"]["players"][first]["hand"]) == (1 - first, None)
    assert [seat["label"] for seat in match["seats"]] == ["ada (1)", "ada (2)"]


def test_hints_are_legal_best_first_and_for_the_unrated_seat_to_act(ada, ben, cleo):
    match = seated(ada, ben)
    mover, seen = turn(match, ada, ben)
    path = f"/matches/{match['id']}/hint"
    advice = mover.get(path)
    values = [hint["value"] for hint in advice["hints"]]
    assert (advice["version"], len(values), values) == (match["version"], 5, sorted(values, reverse=True))
    assert all(hint["action"] in seen["legal_actions"] for hint in advice["hints"])
    assert (ben if mover is ada else ada).refused("GET", path)["code"] == "not_your_turn"
    assert cleo.refused("GET", path)["code"] == "forbidden"
    rated = ada.create(seats=["me", "ai:easy"], rated=True)
    run_workers()
    assert ada.refused("GET", f"/matches/{rated['id']}/hint")["code"] == "forbidden"
