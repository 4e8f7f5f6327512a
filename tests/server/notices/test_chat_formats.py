import re

import pytest

from server.notices import outbox
from tests.support.notices import SITE, deliver_all

SHOUT = "<!channel> <@U1> @everyone @here <@&1> [win](https://evil.test) *now*\r\nX-Priority: 5"


@pytest.fixture
def posted(ada, receiver, settings):
    settings.TATAMI_PUBLIC_URL = SITE

    def post(format):
        webhook = ada.post("/webhooks", {"url": receiver.url, "format": format})
        assert (webhook["format"], webhook["events"]) == (
            format,
            [kind for kind in outbox.KINDS if kind != "message"],
        )
        outbox.notify([ada.id], "tournament", SHOUT, "/#/tournaments/t")
        deliver_all()
        [request] = receiver.received
        return request

    return post


def test_slack_is_given_nothing_that_pings(posted):
    message = posted("slack").payload
    assert not re.search(r"[<>]|@\w|&(?!amp;|lt;|gt;)", message["text"])
    assert message["text"].startswith("For ada: &lt;!channel&gt;")
    assert message["text"].endswith(f"\n{SITE}/#/tournaments/t")
    assert message["mrkdwn"] is False


def test_discord_is_told_to_ping_nobody(posted):
    message = posted("discord").payload
    words, link = message["content"].split("\n")
    assert message["allowed_mentions"] == {"parse": []}
    assert not re.search(r"(?<!\\)[@<\[*]", words)
    assert link == f"{SITE}/#/tournaments/t"


def test_ntfy_has_a_users_words_in_its_body_alone(posted):
    request = posted("ntfy")
    assert request.body.decode() == "For ada: " + SHOUT.replace("\r\n", " ")
    assert (request.headers["Title"], request.headers["Click"]) == ("Tournament", f"{SITE}/#/tournaments/t")


def test_a_deleted_discord_webhook_is_disabled(ada, receiver, posted):
    receiver.status = 404
    posted("discord")
    assert ada.all("/webhooks")[0]["disabled_reason"] == "gone"


def test_a_standard_webhook_gets_a_new_kind_only_by_asking(ada, receiver):
    ada.post("/webhooks", {"url": receiver.url})
    ada.post("/webhooks", {"url": receiver.url, "events": ["tournament"]})
    outbox.notify([ada.id], "tournament", "It has begun.", "/#/tournaments/t")
    deliver_all()
    assert [request.payload["data"] for request in receiver.received] == [
        {
            "account_id": ada.id,
            "match_id": "",
            "version": 0,
            "text": "It has begun.",
            "link": "/#/tournaments/t",
        }
    ]
