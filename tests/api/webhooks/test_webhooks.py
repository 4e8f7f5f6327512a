import pytest

from server.notices import outbox
from server.notices.webhooks.models import Delivery
from tests.support.accounts import new_bot
from tests.support.receiver import dns  # noqa: F401

URL = "https://hooks.test/tatami?key=1"


def test_the_secret_is_shown_once(ada):
    made = ada.post("/webhooks", {"url": URL})
    assert made.pop("secret").startswith("whsec_")
    assert (made["url"], made["status"], made["bot"], made["account_id"]) == (URL, "active", None, ada.id)
    assert made["events"] == ["invited", "your_turn", "finished"]
    assert ada.all("/webhooks") == [made]


def test_an_owner_makes_one_for_a_bot(ada, ben):
    robo = new_bot(ada, "robo")
    made = ada.post("/webhooks", {"url": URL, "bot": "ROBO"})
    assert (made["bot"], made["account_id"]) == ("robo", robo.id)
    for name in ("robo", "ada", "nobody"):
        assert ben.refused("POST", "/webhooks", {"url": URL, "bot": name})["code"] == "not_found"


def test_only_the_events_asked_for_are_queued_and_deleting_drops_them(ada, ben):
    made = ada.post("/webhooks", {"url": URL, "events": ["finished", "invited", "invited"]})
    ben.post("/webhooks", {"url": URL})
    outbox.record("match", 1, [(ada.id, "invited")])
    outbox.record("match", 2, [(ada.id, "your_turn")])
    outbox.record("match", 3, [(ada.id, "finished")])
    rows = ada.all(f"/webhooks/{made['id']}/deliveries?limit=1")
    assert [(row["event"], row["version"], row["status"]) for row in rows] == [
        ("finished", 3, "pending"),
        ("invited", 1, "pending"),
    ]
    ada.call("DELETE", f"/webhooks/{made['id']}")
    assert not Delivery.objects.exists()


@pytest.mark.parametrize(
    "host",
    [
        "127.0.0.1",
        "127.1",
        "2130706433",
        "0x7f.0.0.1",
        "0177.0.0.1",
        "[::1]",
        "[::ffff:127.0.0.1]",
        "inside.test",
    ],
)
def test_an_address_that_is_not_public_is_refused_however_it_is_spelled(ada, dns, host):  # noqa: F811
    dns["inside.test"] = ["127.0.0.1"]
    assert ada.refused("POST", "/webhooks", {"url": f"http://{host}/"})["errors"][0]["pointer"] == "/url"
    assert ada.all("/webhooks") == []


def test_the_operator_may_allow_private_addresses(ada, settings):
    settings.TATAMI_WEBHOOKS_ALLOW_PRIVATE = True
    assert ada.post("/webhooks", {"url": "http://127.0.0.1/"})["status"] == "active"


@pytest.mark.parametrize(
    "url",
    [
        "",
        "hooks.test/path",
        "ftp://hooks.test/",
        "file:///tmp/hook",
        "http://",
        "http://[::1/",
        "http://a..test/",
        "http://xn--/",
        "http://hooks test/",
        "http://\u2603\u200d.test/",
        "http://[::1%25\u00e9]/",
        "http://hooks.test:0/",
        "http://hooks.test:-1/",
        "http://hooks.test:99999/",
        "http://hooks.test:port/",
        "http://ada:secret@hooks.test/",
        "http://hooks.test/\r\nHost: other.test",
        f"http://{'a' * 64}.test/",
        f"http://hooks.test/{'a' * 2000}",
    ],
)
def test_a_malformed_url_is_refused(ada, url):
    assert ada.refused("POST", "/webhooks", {"url": url})["errors"][0]["pointer"] == "/url"


@pytest.mark.parametrize("events", [[], ["moved"], "finished"])
def test_events_must_be_known(ada, events):
    problem = ada.refused("POST", "/webhooks", {"url": URL, "events": events})
    assert problem["errors"][0]["pointer"].startswith("/events")


def test_a_bots_webhooks_count_against_its_owners_quota(ada):
    new_bot(ada, "robo")
    for _ in range(20):
        ada.post("/webhooks", {"url": URL, "bot": "robo"})
    assert ada.refused("POST", "/webhooks", {"url": URL})["code"] == "quota_exceeded"
