"""Each channel against a receiver that refuses, hangs and rate-limits, and mail under TLS."""

import ssl
import time

import httpx
import pytest
from aiosmtpd.smtp import AuthResult
from django.utils.http import http_date

from config.mail_settings import server
from server.notices import mail, outbox
from server.notices.channels import fcm
from server.notices.webhooks import sending
from server.notices.webhooks.models import Delivery, Destination
from tests.rigs.certificates import self_signed
from tests.support.accounts import PASSWORD
from tests.support.notices import MailServer, deliver_all


def tell(account, kind="message", link="/#/matches/m", text="Hello."):
    outbox.notify([account.id], kind, text, link)
    deliver_all()


@pytest.fixture(params=["standard", "slack", "discord", "ntfy", "web_push", "fcm"])
def service(request, ada, receiver, push_service):
    """A receiver for one channel of ada's. `refuse(status)` sets its answer, and `tries()` counts."""
    if request.param == "fcm":
        service = request.getfixturevalue("google")
        ada.post("/devices", {"kind": "fcm", "token": "phone:1"})
        service.refuse = lambda status: setattr(service, "refusal", (status, {}) if status > 299 else None)
    else:
        service = push_service if request.param == "web_push" else receiver
        service.refuse = lambda status: setattr(service, "status", status)
        if request.param == "web_push":
            service.add_device(ada)
        else:
            ada.post("/webhooks", {"url": service.url, "format": request.param, "events": ["message"]})
    service.tries = lambda: sum(each.path != "/token" for each in service.received)
    return service


@pytest.mark.parametrize(
    ("status", "retry_after", "seconds"),
    [(429, "600", 600), (429, "90.5", 90.5), (429, "date", 600), (429, None, 60), (503, "600", 600)],
)
def test_a_destination_rests_as_long_as_it_asks_and_spends_no_attempt(
    ada, service, clock, status, retry_after, seconds
):
    if retry_after:
        service.headers["Retry-After"] = (
            http_date(time.time() + 600) if retry_after == "date" else retry_after
        )
    service.refuse(status)
    tell(ada)
    clock.shift(seconds - 1)
    tell(ada)
    assert service.tries() == 1
    service.refuse(201)
    clock.shift(1)
    deliver_all()
    assert list(Delivery.objects.values_list("delivered", "attempts")) == [(True, 1)] * 2


def test_a_refusal_is_tried_again_later(ada, service, clock):
    service.refuse(500)
    tell(ada)
    service.refuse(201)
    clock.shift(5)
    deliver_all()
    assert list(Delivery.objects.values_list("delivered", "attempts")) == [(True, 2)]


def test_a_receiver_that_hangs_is_given_up_and_tried_again(ada, service, monkeypatch):
    monkeypatch.setattr(sending, "ANSWER_SECONDS", 0.1)
    monkeypatch.setattr(fcm, "_client", lambda: httpx.Client(trust_env=False, timeout=0.1))
    service.hang()
    tell(ada)
    delivery = Delivery.objects.get()
    assert (delivery.delivered, delivery.attempts, delivery.due_at is not None) == (False, 1, True)


def test_a_refused_push_is_logged_and_costs_no_device(ada, push_service, clock, caplog):
    push_service.add_device(ada)
    push_service.status = 403
    for _ in range(12):
        tell(ada)
        clock.shift(4 * 3600)
    assert {(each.status, each.host) for each in caplog.records if "push" in each.msg} == {(403, "127.0.0.1")}
    assert Destination.objects.count() == 1


def test_pushes_share_a_token_for_an_hour_and_replace_stale_ones(ada, push_service, clock):
    push_service.add_device(ada)
    for kind, link in (("tournament", "/a"), ("tournament", "/a"), ("tournament", "/b"), ("message", "/a")):
        tell(ada, kind, link)
        clock.shift(1000)
    tell(ada)
    tokens, topics = (
        [each.headers[name] for each in push_service.received] for name in ("Authorization", "Topic")
    )
    assert [tokens.index(token) for token in tokens] == [0, 0, 0, 0, 4]
    assert [topics.index(topic) for topic in topics] == [0, 0, 2, 3, 4]
    assert all(len(topic) <= 32 and topic.isalnum() for topic in topics)


def test_apple_is_told_how_long_to_keep_a_push_and_a_long_one_fits(ada, google):
    ada.post("/devices", {"kind": "fcm", "token": "phone:1"})
    tell(ada, text="🍓" * 540)
    [message] = google.messages
    assert message["apns"]["headers"]["apns-expiration"] == str(int(time.time()) + 86400)
    assert message["data"]["body"] == "🍓" * 540


def ask_for_a_code(account):
    account.call("PATCH", "/me", {"email": "ada@example.com", "current_password": PASSWORD})
    deliver_all()


@pytest.mark.parametrize("trusted", [True, False])
@pytest.mark.parametrize("scheme", ["smtp", "smtps"])
def test_mail_and_its_password_go_only_under_verified_tls(
    ben, mail_settings, settings, monkeypatch, tmp_path, scheme, trusted
):
    tls, logins = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH), []
    tls.load_cert_chain(*(files := self_signed("localhost", tmp_path)))
    if trusted:
        monkeypatch.setenv("SSL_CERT_FILE", str(files[0]))

    def authenticate(*arguments):
        logins.append(tuple(arguments[-1]))
        return AuthResult(success=True)

    options = {"tls_context": tls, "require_starttls": True}
    if scheme == "smtps":
        options = {"ssl_context": tls, "auth_require_tls": False}
    with MailServer().running(authenticator=authenticate, **options) as running:
        settings.TATAMI_MAIL_SERVER = server(f"{scheme}://club:p%2Fw@localhost:{running.port}")
        outcome = mail.send("key", "ada@example.com", "Grüße", "Hello, می‌روم.\n")
    assert (outcome.error is None, logins) == (trusted, [(b"club", b"p/w")] * trusted)
    for sent in running.mails:
        assert (sent["From"], sent["Subject"]) == ('"Club, North" <club@tatami.test>', "Tatami: Grüße")
        assert sent.get_content().strip() == "Hello, می‌روم."
    assert running.greetings == ["tatami.test"] * trusted


def test_no_password_goes_to_a_server_without_starttls(mail_server, settings):
    settings.TATAMI_MAIL_SERVER = server(f"smtp://club:secret@127.0.0.1:{mail_server.port}")
    assert mail.send("key", "ada@example.com", "Subject", "Text").error
    assert mail_server.offered == []


@pytest.mark.parametrize(("reply", "tries"), [("550 No such user", 1), ("451 Later", 3), ("421 Too many", 3)])
def test_a_5xx_is_final_and_a_repeat_has_one_message_id(ada, mail_server, clock, reply, tries):
    mail_server.reply = reply
    ask_for_a_code(ada)
    for _ in range(2):
        clock.shift(60)
        deliver_all()
    assert (len(mail_server.offered), len(set(mail_server.offered))) == (tries, 1)


def test_a_mail_server_has_longer_than_a_webhook_but_not_for_ever(ada, mail_server, monkeypatch):
    monkeypatch.setattr(sending, "ANSWER_SECONDS", 0.05)
    mail_server.seconds = 0.3
    ask_for_a_code(ada)
    assert Delivery.objects.get().delivered
    monkeypatch.setattr(mail, "SECONDS", 0.1)
    outcome = mail.send("key", "ada@example.com", "Subject", "Text")
    assert (bool(outcome.error), outcome.final) == (True, False)


def test_a_link_that_is_out_of_date_does_not_claim_to_have_stopped_mails(nobody):
    assert "out of date" in nobody.refused("POST", "/unsubscribe/cut-off")["detail"]
