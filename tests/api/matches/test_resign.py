from server.matches.commands import withdrawal
from tests.support.fixtures import sign_up
from tests.support.matches import all_decided, play, run_workers, seated, types


def test_before_a_first_decision_it_aborts(ada, ben):
    match = seated(ada, ben)
    aborted = ben.do(match, "resign")
    assert (aborted["status"], aborted["result"], aborted["abort_reason"]) == ("aborted", None, "resigned")
    assert ben.do(match, "resign")["version"] == aborted["version"]


def test_with_one_seat_left_that_seat_wins(ada, ben):
    match = all_decided(seated(ada, ben), ada, ben)
    ended = ada.do(match, "resign")
    assert ended["result"] == {"scores": None, "ranks": [2, 1], "winners": [1], "reason": "forfeit"}
    assert (ended["to_act"], ended["legal_actions"], ended["seats"][0]["status"]) == (None, [], "resigned")
    assert ada.do(match, "resign")["version"] == ended["version"]
    assert ben.refused("POST", f"/matches/{match['id']}/resign")["code"] == "match_not_running"
    assert types(ada.events(match))[-2:] == ["resigned", "finished"]


def test_when_the_last_account_leaves_the_ai_seats_share_first_place(ada):
    match = all_decided(seated(ada, others=["ai:easy", "ai:easy"]), ada)
    assert ada.do(match, "resign")["result"]["ranks"] == [3, 1, 1]


def test_all_of_the_callers_seats_go_at_once(ada):
    ended = ada.do(ada.act(ada.create()), "resign")
    assert ended["result"] == {"scores": None, "ranks": [1, 1], "winners": [], "reason": "forfeit"}


def test_the_ai_plays_on_and_leavers_rank_below_all_who_stayed_longer(ada, ben, cleo):
    dev = sign_up("dev")
    match = all_decided(seated(ada, ben, cleo, dev), ada, ben, cleo, dev)
    ada.do(match, "resign")
    ben.do(match, "resign")
    while run_workers() or (match := cleo.read(match))["status"] == "running":
        play(match, cleo, dev)
    result = match["result"]
    assert (result["reason"], result["ranks"][:2]) == ("completed", [4, 3])
    assert max(result["scores"][:2]) > max(result["scores"][2:])
    assert set(result["winners"]) <= {2, 3}
    assert {event["by"] for event in ada.events(match)[-60:] if event["seat"] == 0} == {"ai"}


def test_a_resigned_seat_keeps_its_view_but_not_its_turn(ada, ben, cleo):
    match = all_decided(seated(ada, ben, cleo), ada, ben, cleo)
    match = play(match, ada, ben, cleo, until=lambda match: match["to_act"] == 0)
    resigned = ada.do(match, "resign")
    assert (resigned["viewer"], resigned["to_act"], resigned["legal_actions"], resigned["deadline"]) == (
        0,
        0,
        [],
        None,
    )
    assert resigned["state"]["players"][0]["hand"] is not None
    move = {"version": resigned["version"], "action": {"type": "visit_dojo"}}
    assert ada.refused("POST", f"/matches/{match['id']}/actions", move)["code"] == "not_your_turn"


def test_a_team_plays_on_with_one_account_and_nobody_wins_when_it_leaves(ada, ben):
    match = all_decided(seated(ada, ben, game="strawberry-ninja"), ada, ben)
    assert ada.do(match, "resign")["status"] == "running"
    assert ben.do(match, "resign")["result"] == {
        "scores": None,
        "ranks": [2, 1],
        "winners": [],
        "reason": "forfeit",
    }


def test_withdrawing_an_account_leaves_the_others_history_whole(ada, ben):
    running = all_decided(seated(ada, ben), ada, ben)
    invited, own = ada.create(seats=["me", "@ben"]), ben.create(seats=["me", "open"])
    joined = ben.do(ada.create(seats=["me", "open", "open"]), "join")
    before = ada.events(running, "&include=state")
    withdrawal.withdraw(ben.id)
    assert [ada.read(match)["status"] for match in (running, invited, own, joined)] == [
        "finished",
        "aborted",
        "aborted",
        "open",
    ]
    assert ada.events(running, "&include=state")[: len(before)] == before
