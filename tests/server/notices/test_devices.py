from datetime import timedelta

import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from django.utils import timezone

from server.accounts.keys import store
from server.notices import outbox
from server.notices.webhooks.models import Destination
from tests.support.accounts import PASSWORD, at_once, log_in, narrowed
from tests.support.notices import P256, Subscriber, deliver_all, from_base64


def greet(account):
    outbox.notify([account.id], "message", "Hello.", "/#/matches/m", match_id="m")
    deliver_all()


def fcm_error(status, code=None, field=None):
    details = [{"errorCode": code}] * bool(code) + [{"fieldViolations": [{"field": field}]}] * bool(field)
    return status, {"error": {"code": status, **({"details": details} if details else {})}}


def test_the_tests_own_browser_decrypts_the_example_of_rfc_8291():
    secret = int.from_bytes(from_base64("q1dXpw3UpT5VOmu_cf_v6ih07Aems3njxI-JWgLcM94"))
    browser = Subscriber(ec.derive_private_key(secret, P256), from_base64("BTBZMqHH6r4Tts7J_aSIgg"))
    body = from_base64(
        "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS6TlzAC8w"
        "EqKK6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qulcy4a-fN"
    )
    assert browser.decrypt(body) == b"When I grow up, I want to be a watermelon"


def test_web_push_needs_no_setting_and_outlives_the_secret_key(ada, push_service, settings):
    assert ada.get("/server")["notice_channels"] == ["web_push", "slack", "discord", "ntfy"]
    push_service.add_device(ada)
    settings.SECRET_KEY = "another" * 10
    greet(ada)
    assert [push["url"] for push in push_service.pushes()] == ["/#/matches/m"]


def test_processes_that_make_a_key_at_once_get_the_same(committed_db):
    keys = at_once([lambda n=n: store.secret("shared", lambda: bytes([n])) for n in range(6)])
    assert len(set(keys)) == 1


def test_a_device_is_added_once_listed_and_deleted(ada, push_service):
    body = {"kind": "web_push", "subscription": push_service.subscribe("")}
    device = ada.post("/devices", body)
    assert ada.post("/devices", body) == device
    assert ada.all("/devices") == [device]
    assert [each["current"] for each in log_in("ada").all("/devices")] == [False]
    assert ada.all("/webhooks") == []
    assert ada.refused("DELETE", f"/webhooks/{device['id']}")["code"] == "not_found"
    ada.call("DELETE", f"/devices/{device['id']}")
    assert ada.all("/devices") == []


def test_a_browser_that_changes_hands_leaves_its_former_account(ada, ben, push_service):
    body = {"kind": "web_push", "subscription": push_service.subscribe("")}
    ada.post("/devices", body)
    ben.post("/devices", body)
    assert (len(ada.all("/devices")), len(ben.all("/devices"))) == (0, 1)


@pytest.mark.parametrize("end", ["logout", "password", "expiry"])
def test_a_device_goes_with_its_token(ada, push_service, clock, end):
    expiry = (timezone.now() + timedelta(hours=1)).isoformat()
    phone = narrowed(ada, "manage", expires_at=expiry) if end == "expiry" else log_in("ada")
    push_service.add_device(phone)
    if end == "logout":
        phone.post("/logout")
    elif end == "password":
        ada.call("PATCH", "/me", {"password": "a new password", "current_password": PASSWORD})
    clock.shift(3600)
    greet(ada)
    assert (push_service.received, ada.all("/devices")) == ([], [])


@pytest.mark.parametrize(("status", "kept"), [(404, 0), (410, 0), (429, 1), (503, 1)])
def test_a_dead_browser_is_dropped_and_a_busy_service_is_tried_again(ada, push_service, clock, status, kept):
    push_service.add_device(ada)
    push_service.status = status
    greet(ada)
    push_service.status = 201
    clock.shift(60)
    deliver_all()
    assert (len(ada.all("/devices")), len(push_service.received)) == (kept, 1 + kept)


@pytest.mark.parametrize(
    ("change", "pointer"),
    [
        ({"endpoint": "ftp://push.test/"}, "/subscription/endpoint"),
        ({}, "/subscription/endpoint"),
        ({"keys": {"p256dh": "B" * 87, "auth": "A" * 22}}, "/subscription/keys/p256dh"),
        ({"keys": {"p256dh": "é", "auth": "A" * 22}}, "/subscription/keys/p256dh"),
    ],
)
def test_a_bad_subscription_is_refused_by_name(ada, push_service, settings, change, pointer):
    settings.TATAMI_WEBHOOKS_ALLOW_PRIVATE = False
    body = {"kind": "web_push", "subscription": push_service.subscribe("") | change}
    assert ada.refused("POST", "/devices", body)["errors"][0]["pointer"].endswith(pointer)


def test_an_endpoint_is_checked_again_at_each_push(ada, push_service, settings):
    push_service.add_device(ada)
    settings.TATAMI_WEBHOOKS_ALLOW_PRIVATE = False
    greet(ada)
    assert push_service.received == []


def test_devices_have_a_quota(ada, push_service):
    for _ in range(20):
        push_service.add_device(ada)
    body = {"kind": "web_push", "subscription": push_service.subscribe("")}
    assert ada.refused("POST", "/devices", body)["code"] == "quota_exceeded"


def test_fcm_says_what_it_needs(ada):
    assert (
        "TATAMI_FCM_CREDENTIALS" in ada.refused("POST", "/devices", {"kind": "fcm", "token": "t"})["detail"]
    )
    assert "`token`" in ada.refused("POST", "/devices", {"kind": "fcm"})["detail"]


def test_fcm_gets_a_message_under_one_access_token_until_that_is_refused(ada, google, clock):
    assert "fcm" in ada.get("/server")["notice_channels"]
    ada.post("/devices", {"kind": "fcm", "token": "phone:1"})
    greet(ada)
    greet(ada)
    assert len(google.access_tokens) == 1
    message = google.messages[0]
    assert (message["token"], message["notification"]) == (
        "phone:1",
        {"title": "New message", "body": "Hello."},
    )
    assert message["data"] == {
        "type": "message",
        "url": "/#/matches/m",
        "match_id": "m",
        **message["notification"],
    }
    google.access_tokens.clear()
    greet(ada)
    clock.shift(5)
    deliver_all()
    assert len(google.messages) == 3


@pytest.mark.parametrize(
    ("refusal", "kept"),
    [
        (fcm_error(404, "UNREGISTERED"), False),
        (fcm_error(400, "INVALID_ARGUMENT", "message.token"), False),
        (fcm_error(400, "INVALID_ARGUMENT", "message.data"), True),
        (fcm_error(403, "SENDER_ID_MISMATCH"), True),
        (fcm_error(404), True),
        ((502, "Bad gateway"), True),
    ],
)
def test_a_phone_is_dropped_only_if_fcm_blames_its_token(ada, google, refusal, kept):
    ada.post("/devices", {"kind": "fcm", "token": "phone:1"})
    google.refusal = refusal
    greet(ada)
    assert Destination.objects.exists() == kept
