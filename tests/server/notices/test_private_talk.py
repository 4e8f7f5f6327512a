"""Who is told of a message, and in which words."""

import pytest

from server.notices.webhooks.models import Delivery
from tests.support.matches import say, seated
from tests.support.notices import deliver_all


@pytest.mark.parametrize("format", ["slack", "discord", "ntfy"])
def test_a_room_hears_talk_only_if_it_asks(ada, ben, receiver, format):
    match = seated(ada, ben, visibility="private")
    ada.post("/webhooks", {"url": receiver.url, "format": format})
    say(ben, match, "between us")
    assert not Delivery.objects.exists()
    ada.post("/webhooks", {"url": receiver.url, "format": format, "events": ["message"]})
    say(ben, match, "for all")
    assert Delivery.objects.count() == 1


@pytest.mark.parametrize("format", ["standard", "ntfy"])
@pytest.mark.parametrize("step", ["block", "remove_message", "ban"])
def test_a_waiting_notice_goes_with_its_message(ada, ben, cleo, mod, receiver, format, step):
    match = seated(ada, ben, cleo)
    ada.post("/webhooks", {"url": receiver.url, "format": format, "events": ["message"]})
    rude = say(ben, match, "something rude")
    say(cleo, match, "something kind")
    if step == "block":
        ada.post("/blocks", {"username": "ben"})
    else:
        mod.post("/moderation/actions", {"type": step, "target": "ben" if step == "ban" else rude["id"]})
    deliver_all()
    [request] = receiver.received
    assert b"something kind" in request.body


@pytest.mark.parametrize("text", ["می\u200cروم 👩\u200d💻", "a\u00a0b  c", "\U0001fae9", "x" * 500])
def test_a_notice_keeps_what_was_typed(ada, ben, receiver, text):
    match = seated(ada, ben)
    ada.post("/webhooks", {"url": receiver.url, "format": "ntfy", "events": ["message"]})
    say(ben, match, text)
    deliver_all()
    assert receiver.received[0].body.decode() == f"For ada: ben says: {text}"
