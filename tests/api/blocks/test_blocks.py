from functools import partial

import pytest

from server.accounts.models import Block
from tests.support.accounts import at_once, new_bot, new_guest
from tests.support.background import pair
from tests.support.matches import all_decided, seated


def block(account, other):
    return account.post("/blocks", {"username": other.username})


def assert_plainly_forbidden(account, path, body=None):
    problem = account.refused("POST", path, body)
    assert problem["code"] == "forbidden"
    assert "block" not in str(problem).lower()


@pytest.fixture(params=["person", "bot"])
def pest(request, ben):
    """Ben, or a bot of his."""
    return ben if request.param == "person" else new_bot(ben, "robo")


def test_a_block_is_made_once_follows_a_new_name_and_can_be_lifted(ada, ben):
    statuses = [ada.send("POST", "/blocks", {"username": name}).status_code for name in (" @BEN ", ben.id)]
    assert statuses == [201, 200]
    ben.call("PATCH", "/me", {"username": "innocent"})
    assert [(each["account_id"], each["username"]) for each in ada.all("/blocks")] == [(ben.id, "innocent")]
    assert ben.all("/blocks") == []
    ada.call("DELETE", "/blocks/ben")
    assert ada.refused("DELETE", "/blocks/innocent")["code"] == "not_found"
    assert ben.create(seats=["me", "@ada"])["status"] == "open"


@pytest.mark.parametrize(
    ("name", "code"), [("ada", "invalid_request"), ("own", "invalid_request"), ("zed", "not_found")]
)
def test_not_everybody_can_be_blocked(ada, name, code):
    new_bot(ada, "own")
    assert ada.refused("POST", "/blocks", {"username": name})["code"] == code


def test_no_kind_of_invitation_gets_through(ada, ben, pest):
    ended = pest.do(all_decided(seated(pest, ada), pest, ada), "resign")
    block(ada, ben)
    assert_plainly_forbidden(pest, "/matches", {"game": "ninjato", "seats": ["me", "@ada"]})
    assert_plainly_forbidden(pest, f"/matches/{ended['id']}/fork", {"at": 4, "seats": ["me", "@ada"]})
    assert_plainly_forbidden(pest, f"/matches/{ended['id']}/rematch")
    assert ada.all("/matches?invited=true") == []
    assert "Unblock" in ada.refused("POST", f"/matches/{ended['id']}/rematch")["detail"]


def test_no_table_of_the_blocker_can_be_joined(ada, ben, cleo, pest):
    own = ada.create(seats=["me", "open", "link"])
    hosted = ada.create(seats=["ai", "open"])
    joined = ada.do(cleo.create(seats=["me", "open", "open"]), "join")
    block(ada, ben)
    for match, body in ((own, {}), (own, {"invite": own["invite"]}), (hosted, {}), (joined, {})):
        assert_plainly_forbidden(pest, f"/matches/{match['id']}/join", body)
    assert cleo.do(own, "join")["your_seats"] == [1]


def test_a_third_person_may_still_invite_both(ada, ben, cleo):
    block(ada, ben)
    assert seated(cleo, ada, ben)["status"] == "running"


def test_waiting_invitations_end_and_nothing_else_does(ada, ben, cleo, pest):
    received, sent = pest.create(seats=["me", "@ada"]), ada.create(seats=["me", f"@{pest.username}"])
    kept = [cleo.create(seats=["me", "@ada", "@ben"]), pest.create(seats=["me", "@cleo"]), seated(pest, ada)]
    block(ada, ben)
    assert [pest.events(match)[-1]["reason"] for match in (received, sent)] == ["declined", "creator_left"]
    assert [cleo.read(match)["status"] for match in kept] == ["open", "open", "running"]


def test_blocking_a_bot_leaves_its_owner_alone(ada, ben):
    block(ada, new_bot(ben, "robo"))
    assert ben.create(seats=["me", "@ada"])["status"] == "open"


@pytest.mark.parametrize("blocker_first", [True, False])
def test_the_queue_pairs_each_with_somebody_else(ada, ben, cleo, pest, blocker_first):
    block(ada, ben)
    entry = {"game": "ninjato", "players": 2, "opponents": "any"}
    for account in (ada, pest) if blocker_first else (pest, ada):
        account.post("/queue", entry)
    pair()
    assert cleo.all("/matches") == []
    cleo.post("/queue", entry)
    pair()
    [match] = cleo.all("/matches")
    assert cleo.id in [seat["account_id"] for seat in match["seats"]]


def test_erasure_removes_blocks_both_ways(ada):
    guest = new_guest()
    block(ada, guest), block(guest, ada)
    guest.call("DELETE", "/me")
    assert not Block.objects.exists()


@pytest.mark.parametrize("step", ["block", "erase"])
def test_no_invitation_that_races_the_invitee_is_left_open(committed_db, step):
    host, invitee = new_guest(), new_guest()
    body = {"game": "ninjato", "seats": ["me", f"@{invitee.username}"]}
    steps = {"block": partial(block, invitee, host), "erase": partial(invitee.call, "DELETE", "/me")}
    _, *answers = at_once([steps[step], *[partial(host.send, "POST", "/matches", body)] * 10])
    assert {answer.status_code for answer in answers} <= {201, 403, 422}
    assert host.all("/matches?status=open") == []
