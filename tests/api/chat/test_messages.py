from functools import partial

import pytest

from server.accounts import moderation, quotas
from server.chat.models import Message
from server.notices.webhooks.models import Delivery
from tests.support.accounts import at_once, new_bot, new_guest
from tests.support.matches import all_decided, exported, say, seated
from tests.support.receiver import dns  # noqa: F401


def heard(account, match):
    return [message["text"] for message in account.all(f"/matches/{match['id']}/messages?limit=2")]


def test_the_seated_talk_before_during_and_after_a_match_and_leave_no_trace_in_it(ada, ben, clock):
    match = ada.create(seats=["me", "open"])
    first = say(ada, match, "waiting")
    assert first == {
        "id": first["id"],
        "match_id": match["id"],
        "account_id": ada.id,
        "name": "ada",
        "text": "waiting",
        "at": "2030-01-01T00:00:00Z",
    }
    version = ben.do(match, "join")["version"]
    say(ben, match, "playing")
    assert ada.read(match)["version"] == version
    ben.do(all_decided(match, ada, ben), "resign")
    say(ada, match, "well played")
    assert heard(ada, match) == heard(ben, match) == ["waiting", "playing", "well played"]
    assert "well played" not in str([exported(ada, match), ada.events(match)])


def test_nobody_without_a_seat_talks_or_listens(ada, ben, cleo):
    match, gone = ada.create(seats=["me", "@ben", "open"], visibility="public"), new_guest()
    gone.do(match, "join"), gone.do(match, "leave")
    path = f"/matches/{match['id']}/messages"
    for account in (ben, cleo, gone):
        assert account.refused("GET", path)["code"] == "forbidden"
        assert account.refused("POST", path, {"text": "hello"})["code"] == "forbidden"


@pytest.mark.parametrize("text", ["<b>hi</b> &amp; '; --", " two\nlines\r\ndata: x ", "🍓" * 500])
def test_text_is_kept_as_it_was_sent(ada, text):
    match = ada.create()
    say(ada, match, text)
    assert heard(ada, match) == [text]


@pytest.mark.parametrize("text", ["", " \n", "x" * 501, "\0", 7])
def test_bad_text_is_refused(ada, text):
    problem = ada.refused("POST", f"/matches/{ada.create()['id']}/messages", {"text": text})
    assert problem["errors"][0]["pointer"] == "/text"


def test_a_message_sent_many_times_under_one_key_appears_once(committed_db):
    guest = new_guest()
    match = guest.create()
    send = partial(guest.send, "POST", f"/matches/{match['id']}/messages", headers={"Idempotency-Key": "k"})
    answers = at_once([partial(send, {"text": "once"})] * 5)
    assert len({answer.json()["id"] for answer in answers}) == 1
    assert sum("Idempotent-Replayed" in answer.headers for answer in answers) == 4
    assert send({"text": "other"}).json()["code"] == "idempotency_key_reused"
    assert heard(guest, match) == ["once"]


def test_talk_is_limited_by_the_minute_and_by_the_match(ada, clock, monkeypatch):
    monkeypatch.setitem(quotas.QUOTAS, "messages", quotas.Quota(31, "messages"))
    send = partial(ada.send, "POST", f"/matches/{ada.create()['id']}/messages", {"text": "spam"})
    assert [send().status_code for _ in range(31)] == [201] * 30 + [429]
    clock.shift(60)
    assert [send().status_code for _ in range(2)] == [201, 409]


def test_a_blocked_account_and_its_bots_are_not_heard_and_cannot_tell(ada, ben, cleo):
    robo = new_bot(ben, "robo")
    match = seated(ada, ben, cleo, robo)
    for account in (ada, cleo):
        account.post("/webhooks", {"url": "https://hooks.test/", "events": ["message"]})
    ada.post("/blocks", {"username": "ben"})
    for account in (ben, robo, cleo):
        say(account, match, account.username)
    assert heard(ada, match) == ["cleo"]
    assert heard(ben, match) == heard(cleo, match) == ["ben", "robo", "cleo"]
    assert set(Delivery.objects.values_list("destination__account_id", "text")) == {
        (ada.id, "cleo says: cleo"),
        (cleo.id, "ben says: ben"),
        (cleo.id, "robo says: robo"),
    }


def test_a_ban_hides_the_authors_name(ada, ben):
    match = seated(ada, ben)
    say(ben, match, "hello")
    moderation.set_suspended("ben", True)
    assert [each["name"] for each in ada.all(f"/matches/{match['id']}/messages")] == ["Suspended player"]


def test_no_message_outlasts_its_authors_erasure(committed_db):
    host, guest = new_guest(), new_guest()
    match = seated(host, guest)
    say(host, match, "stays"), say(guest, match, "goes")
    late = partial(guest.send, "POST", f"/matches/{match['id']}/messages", {"text": "late"})
    at_once([partial(guest.call, "DELETE", "/me"), *[late] * 6])
    assert list(Message.objects.values_list("text", flat=True)) == ["stays"]
