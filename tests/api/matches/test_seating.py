import pytest

from server.matches.commands import withdrawal
from tests.support.matches import run_workers, seated, types


def code(player, match, verb, body=None):
    return player.refused("POST", f"/matches/{match['id']}/{verb}", body)["code"]


def test_the_last_join_starts_the_match_and_may_be_repeated(ada, ben, cleo):
    match = ada.create(seats=["me", "open"])
    joined = ben.do(match, "join")
    assert (joined["status"], joined["your_seats"], joined["seats"][1]["name"]) == ("running", [1], "ben")
    assert ben.do(match, "join")["version"] == joined["version"]
    assert types(ada.events(match)) == ["created", "joined", "started"]
    assert code(cleo, match, "join") == "match_not_open"


def test_a_seat_can_be_chosen_unless_it_is_taken(ada, ben, cleo):
    match = ada.create(seats=["me", "open", "open", "@cleo"])
    assert ben.do(match, "join", {"seat": 2})["your_seats"] == [2]
    assert code(ben, match, "join", {"seat": 0}) == code(ben, match, "join", {"seat": 3}) == "seat_taken"
    assert code(ben, match, "join", {"seat": 4}) == "invalid_request"
    assert cleo.do(match, "join")["your_seats"] == [3]


def test_a_link_seat_and_its_private_match_open_to_the_invite_alone(ada, ben, cleo):
    match = ada.create(seats=["me", "link", "link"], visibility="private")
    invite = match["invite"]
    assert code(ben, match, "join") == code(ben, match, "join", {"invite": "guess"}) == "not_found"
    assert ben.read(match, f"?invite={invite}")["invite"] is None
    assert ben.do(match, "join", {"invite": invite})["your_seats"] == [1]
    assert ben.read(match)["invite"] is None
    assert invite not in str(ben.events(match))
    unlisted = ada.create(seats=["me", "link"])
    assert code(cleo, unlisted, "join") == code(cleo, unlisted, "join", {"invite": invite}) == "forbidden"


def test_leaving_frees_the_seat_and_may_be_repeated(ada, ben, cleo):
    match = ada.create(seats=["me", "open", "open"])
    ben.do(match, "join")
    left = ben.do(match, "leave")
    assert (left["your_seats"], left["seats"][1]["status"]) == ([], "open")
    assert ben.do(match, "leave")["version"] == left["version"]
    assert code(cleo, match, "leave") == "forbidden"
    assert [event["text"] for event in ada.events(match)[1:]] == [
        "ben takes a seat.",
        "ben gives up their seat.",
    ]


def test_who_left_a_private_match_learns_no_more_of_it(ada, ben, cleo):
    match = ada.create(seats=["me", "link", "link"], visibility="private")
    ben.do(match, "join", {"invite": match["invite"]})
    left = ben.do(match, "leave")
    cleo.do(match, "join", {"invite": match["invite"]})
    assert ben.do(match, "leave")["seats"] == left["seats"]
    assert ben.refused("GET", f"/matches/{match['id']}")["code"] == "not_found"


def test_the_creators_leaving_and_a_declined_invitation_abort(ada, ben):
    for leaver, reason in ((ada, "creator_left"), (ben, "declined")):
        match = ada.create(seats=["me", "@ben"])
        aborted = leaver.do(match, "leave")
        assert (aborted["status"], aborted["abort_reason"], aborted["result"]) == ("aborted", reason, None)
        assert leaver.do(match, "leave")["version"] == aborted["version"]


def test_a_running_match_cannot_be_left(ada, ben):
    assert code(ben, seated(ada, ben), "leave") == "match_not_open"


def test_an_open_match_waits_a_week(ada, clock):
    match = ada.create(seats=["me", "open"])
    clock.shift(7 * 24 * 3600 - 1)
    run_workers()
    assert ada.read(match)["status"] == "open"
    clock.shift(1)
    run_workers()
    assert ada.read(match)["abort_reason"] == "expired"


def test_a_rematch_is_made_once_and_asking_for_it_accepts(ada, ben, cleo):
    match = seated(ada, ben, others=["ai:easy"], clock={"move_seconds": 9})
    assert code(ada, match, "rematch") == "match_not_finished"
    ada.do(match, "resign")
    first = ben.send("POST", f"/matches/{match['id']}/rematch")
    successor = first.json()
    assert (first.status_code, successor["clock"], successor["rematch_of"]) == (
        201,
        match["clock"],
        match["id"],
    )
    assert [seat["status"] for seat in successor["seats"]] == ["invited", "playing", "playing"]
    assert (ada.read(match)["rematch_id"], cleo.read(match)["rematch_id"]) == (successor["id"], None)
    second = ada.send("POST", f"/matches/{match['id']}/rematch")
    assert (second.status_code, second.json()["id"], second.json()["status"]) == (
        200,
        successor["id"],
        "running",
    )
    assert code(cleo, match, "rematch") == "forbidden"


@pytest.mark.parametrize("who_leaves", [0, 1])
def test_a_rematch_that_was_called_off_can_be_offered_again(ada, ben, who_leaves):
    match = ada.create(seats=["me", "@ben"])
    ben.do(match, "join")
    ada.do(match, "resign")
    first = ada.do(match, "rematch")
    (ada, ben)[who_leaves].do(first, "leave")
    second = ben.do(match, "rematch")
    assert (second["status"], ada.read(match)["rematch_id"]) == ("open", second["id"])
    assert ada.do(match, "rematch")["status"] == "running"


def test_only_its_creator_can_abort_a_running_match_of_ai_seats(ada, ben):
    match = ada.create(seats=["ai:hard", "ai:hard"], visibility="public")
    assert ben.refused("POST", f"/matches/{match['id']}/leave")["code"] == "match_not_open"
    for _ in range(2):
        assert ada.do(match, "leave")["abort_reason"] == "creator_left"
    assert ben.post("/imports", ada.get(f"/matches/{match['id']}/export"))["status"] == "aborted"
    own = ada.create(seats=["me", "ai:hard"])
    assert ada.refused("POST", f"/matches/{own['id']}/leave")["code"] == "match_not_open"


def test_an_erased_accounts_matches_of_ai_seats_stop(ada, ben):
    match = ada.create(seats=["ai:hard", "ai:hard"], visibility="public")
    withdrawal.withdraw(ada.id)
    assert ben.read(match)["status"] == "aborted"
