import ssl
import subprocess
from datetime import datetime, timedelta

import pytest
import standardwebhooks
import time_machine
from django.db import transaction
from django.utils import timezone

from events import detached
from events.workers import Worker
from server.accounts import moderation
from server.notices import deliveries, outbox
from server.notices.webhooks import sending
from server.notices.webhooks.models import Destination
from server.notices.webhooks.sending import Outcome
from tests.support.accounts import at_once
from tests.support.background import deliver_next
from tests.support.environment import program
from tests.support.fixtures import sign_up
from tests.support.receiver import Receiver, dns, receiver  # noqa: F401
from tests.support.stack import wait_until

# ruff: noqa: F811


@pytest.fixture
def clock():
    with time_machine.travel(timezone.now()) as traveller:
        yield traveller


def subscribe(account, url="http://hooks.test/", waiting=1):
    webhook = account.post("/webhooks", {"url": url})
    for version in range(1, waiting + 1):
        outbox.record("match", version, [(account.id, "your_turn")])
    return webhook


def history(account, webhook):
    return account.all(f"/webhooks/{webhook['id']}/deliveries")


def attempt(account, url):
    """The delivery to this URL after one attempt."""
    webhook = subscribe(account, url)
    assert deliver_next()
    return history(account, webhook)[0]


def test_a_delivery_is_a_standard_webhook_without_game_state(ada, receiver):
    webhook = subscribe(ada, receiver.url + "?key=1")
    assert [deliver_next(), deliver_next()] == [True, False]
    [request], [row] = receiver.received, history(ada, webhook)
    assert standardwebhooks.Webhook(webhook["secret"]).verify(request.body, request.headers) == {
        "type": "your_turn",
        "timestamp": row["created_at"],
        "data": {"account_id": ada.id, "match_id": "match", "version": 1},
    }
    assert (request.path, request.headers["webhook-id"]) == ("/hook?key=1", row["id"])
    assert (row["status"], row["response_status"], row["next_attempt_at"]) == ("delivered", 204, None)


def test_nothing_is_sent_for_an_event_that_was_rolled_back(ada):
    subscribe(ada, waiting=0)
    with transaction.atomic():
        outbox.record("match", 1, [(ada.id, "your_turn")])
        transaction.set_rollback(True)
    assert not deliver_next()


def test_nothing_is_queued_for_a_suspended_account(ada):
    subscribe(ada, waiting=0)
    moderation.set_suspended("ada", True)
    outbox.record("match", 1, [(ada.id, "your_turn")])
    assert not deliver_next()


def test_it_connects_to_the_address_that_was_checked(ada, receiver, dns):
    subscribe(ada, f"http://hooks.test:{receiver.port}/")
    answers = [["127.0.0.1"]]
    dns["hooks.test"] = answers.pop
    deliver_next()
    assert [request.headers["Host"] for request in receiver.received] == [f"hooks.test:{receiver.port}"]


def test_a_hosts_other_address_is_tried(ada, receiver, dns):
    dns["hooks.test"] = ["::1", "127.0.0.1"]
    assert attempt(ada, f"http://hooks.test:{receiver.port}/")["status"] == "delivered"


def test_a_name_that_turns_private_later_is_not_connected_to(ada, receiver, dns, settings):
    settings.TATAMI_WEBHOOKS_ALLOW_PRIVATE = False
    webhook = subscribe(ada, f"http://hooks.test:{receiver.port}/")
    dns["hooks.test"] = ["127.0.0.1"]
    deliver_next()
    assert "not public" in history(ada, webhook)[0]["error"]
    assert receiver.received == []


def test_a_name_that_does_not_resolve_is_reported(ada):
    assert attempt(ada, "http://hooks.test/")["error"] == "The host's name did not resolve."


def test_neither_a_redirect_nor_a_proxy_is_followed(ada, receiver, monkeypatch):
    with Receiver().running() as elsewhere:
        monkeypatch.setenv("http_proxy", elsewhere.url)
        receiver.status, receiver.headers = 307, {"Location": elsewhere.url}
        assert attempt(ada, receiver.url)["error"] == "The receiver answered 307. Redirects are not followed."
        assert elsewhere.received == []


def test_the_certificate_must_be_for_the_urls_host(ada, ben, dns, settings, tmp_path, monkeypatch):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=hooks.test -addext subjectAltName=DNS:hooks.test"
    command = [program("openssl"), *request.split(), "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    monkeypatch.setattr(sending, "_certificates", lambda: ssl.create_default_context(cafile=certificate))
    settings.TATAMI_WEBHOOKS_ALLOW_PRIVATE = True
    dns["hooks.test"] = dns["other.test"] = ["127.0.0.1"]
    with Receiver(tls).running() as secure:
        assert attempt(ada, f"https://hooks.test:{secure.port}/")["status"] == "delivered"
        assert "certificate" in attempt(ben, f"https://other.test:{secure.port}/")["error"]
        assert len(secure.received) == 1


def test_a_receiver_that_answers_a_byte_at_a_time_is_cut_off(ada, receiver, monkeypatch):
    def dribble(handler):
        handler.wfile.write(b"HTTP/1.1 200 OK\r\nX-Slow: ")
        while not receiver.released.wait(0.02):
            handler.wfile.write(b"z")

    monkeypatch.setattr(sending, "ANSWER_SECONDS", 0.2)
    receiver.answer = dribble
    assert attempt(ada, receiver.url)["error"] == "No answer came within 0.2 s."


@pytest.mark.parametrize(
    ("start", "error"),
    [
        (b"HTTP/1.1 200 OK\r\n\r\n", None),
        (b"HTTP/1.1 200 OK\r\nX-Long: ", "The connection broke, or the answer was not HTTP."),
        (b"SSH-2.0\r\n\r\n", "The connection broke, or the answer was not HTTP."),
    ],
)
def test_an_endless_answer_is_not_read(ada, receiver, start, error):
    def flood(handler):
        handler.wfile.write(start)
        while not receiver.released.is_set():
            handler.wfile.write(b"z" * 65536)

    receiver.answer = flood
    assert attempt(ada, receiver.url)["error"] == error


def test_a_fault_in_sending_backs_off_like_any_failure(ada, monkeypatch):
    monkeypatch.setattr(sending, "post", lambda *request: 1 / 0)
    assert attempt(ada, "http://hooks.test/")["error"] == "The server failed to send it."
    assert not deliver_next()


def test_a_failure_is_retried_ever_later_until_the_webhook_is_disabled(ada, receiver, clock):
    receiver.status = 500
    webhook = subscribe(ada, receiver.url)
    waits = []
    while deliver_next() and (row := history(ada, webhook)[0])["next_attempt_at"]:
        assert not deliver_next()
        due = datetime.fromisoformat(row["next_attempt_at"])
        waits.append((due - datetime.fromisoformat(row["attempted_at"])).total_seconds())
        clock.move_to(due + timedelta(milliseconds=1))
    assert waits == [5, 30, 120, 600, 1800, 3600, 10800, 28800, 43200]
    assert (row["status"], row["attempts"]) == ("failed", 10)
    assert {request.headers["webhook-id"] for request in receiver.received} == {row["id"]}
    assert ada.all("/webhooks")[0]["disabled_reason"] == "failing"


def test_a_receiver_that_is_down_gets_a_rest_and_then_everything(ada, receiver, clock):
    receiver.status = 503
    webhook = subscribe(ada, receiver.url, waiting=12)
    while deliver_next():
        pass
    assert len(receiver.received) == 5
    receiver.status = 200
    clock.shift(11)
    while deliver_next():
        pass
    assert [row["status"] for row in history(ada, webhook)] == ["delivered"] * 12
    assert Destination.objects.get().failures == 0


def test_410_disables_the_webhook_at_once(ada, receiver):
    receiver.status = 410
    webhook = subscribe(ada, receiver.url, waiting=2)
    assert [deliver_next(), deliver_next()] == [True, False]
    outbox.record("match", 3, [(ada.id, "finished")])
    [listed] = ada.all("/webhooks")
    assert (listed["status"], listed["disabled_reason"]) == ("disabled", "gone")
    assert [row["status"] for row in history(ada, webhook)] == ["failed", "failed"]


def claim():
    """A delivery that a worker has begun to send."""
    claimed = outbox.POSTING.claim()
    return claimed and deliveries._first(claimed.id)[0]


def test_a_dead_workers_delivery_passes_to_another(ada, clock):
    webhook = subscribe(ada)
    abandoned = claim()
    assert claim() is None
    clock.shift(outbox.POSTING.lease_seconds)
    deliveries.settle(claim(), Outcome(200, None))
    deliveries.settle(abandoned, Outcome(500, "Too late."))
    assert [(row["id"], row["status"]) for row in history(ada, webhook)] == [(abandoned.id, "delivered")]


def test_a_webhook_may_be_deleted_while_it_is_being_sent_to(ada):
    webhook = subscribe(ada)
    delivery = claim()
    ada.call("DELETE", f"/webhooks/{webhook['id']}")
    deliveries.settle(delivery, Outcome(410, "Gone.", gone=True))
    assert ada.all("/webhooks") == []


def test_a_notice_commits_though_its_webhook_is_deleted_meanwhile(committed_db):
    ada = sign_up("ada")
    webhook = subscribe(ada, waiting=0)
    with transaction.atomic():
        outbox.record("match", 1, [(ada.id, "your_turn")])
        at_once([lambda: ada.call("DELETE", f"/webhooks/{webhook['id']}")])
    assert (deliver_next(), outbox.POSTING.backlog().size) == (False, 0)


def test_workers_that_claim_at_once_never_share_a_delivery(committed_db):
    for name in ("ada", "ben", "cleo"):
        subscribe(sign_up(name), waiting=3)
    claimed = [each.destination.owner.username for each in at_once([claim] * 8) if each]
    assert sorted(claimed) == ["ada", "ben", "cleo"]


def test_one_person_cannot_occupy_every_worker(ada, ben, monkeypatch):
    monkeypatch.setattr(outbox.POSTING, "per_owner", 3)
    for _ in range(5):
        subscribe(ada)
    assert len(list(iter(claim, None))) == 3
    subscribe(ben)
    assert claim().destination.owner_id == ben.id


def test_receivers_that_hang_hold_no_worker_and_leave_room_for_others(committed_db, receiver, monkeypatch):
    monkeypatch.setattr(sending, "ANSWER_SECONDS", 60)
    monkeypatch.setattr(detached, "MOST", 24)
    worker, ada = Worker("webhooks"), sign_up("ada")
    with Receiver().running() as stuck:
        stuck.hang()
        for snail in map(sign_up, ("ben", "cleo")):
            for _ in range(12):
                snail.post("/webhooks", {"url": stuck.url})
            outbox.record("match", 1, [(snail.id, "your_turn")])
        wait_until(lambda: not worker.run() and len(stuck.received) >= 12)
        subscribe(ada, receiver.url, waiting=3)
        wait_until(lambda: not worker.run() and len(receiver.received) == 3)
        assert [each.payload["data"]["version"] for each in receiver.received] == [1, 2, 3]
        assert len(stuck.received) <= 13
        stuck.answer = None
        stuck.released.set()
        wait_until(lambda: not detached.under_way())


def test_deliveries_are_kept_for_a_week(ada, clock):
    webhook = subscribe(ada)
    clock.shift(timedelta(days=6))
    outbox.record("match", 2, [(ada.id, "finished")])
    clock.shift(timedelta(days=2))
    outbox.prune()
    assert [row["version"] for row in history(ada, webhook)] == [2]
