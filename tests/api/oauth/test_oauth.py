"""Signing in from another app, and each guard that RFC 9700 asks of a server for public clients."""

from datetime import timedelta
from functools import partial
from urllib.parse import parse_qsl, urlencode

import pytest
import time_machine
from django.utils import timezone

from server.accounts import housekeeping, moderation
from server.accounts.models import Authorization
from tests.support import gateway
from tests.support.accounts import PASSWORD, at_once, cheap_passwords, narrowed, new_bot, new_guest, register  # noqa: F401
from tests.support.client import Api
from tests.support.oauth import REQUEST, VERIFIER, approved, exchange, new_device, poll, post


@pytest.fixture
def ada(db):
    return register("ada")


def app_of(player, **changes):
    return Api(exchange(approved(player, **changes)["code"])["access_token"])


def authorize(**changes):
    return gateway.get("/oauth/authorize?" + urlencode(REQUEST | changes, doseq=True))


def later(**time):
    return time_machine.travel(timezone.now() + timedelta(**time))


def test_the_code_flow_gives_an_ordinary_token_that_its_player_can_revoke(ada):
    page, _, query = authorize(prompt="unknown to us")["Location"].partition("?")
    assert (page, dict(parse_qsl(query))) == ("/#/authorize", REQUEST)
    asked = {"app": "app.example", "client_id": "Pocket Ninja", "scopes": ["play"]}
    assert ada.get(f"/oauth/request?{query}") == asked
    answer = approved(ada)
    assert (answer["state"], answer["iss"]) == (REQUEST["state"], "http://testserver")
    app = Api(exchange(answer["code"])["access_token"])
    assert app.create()["your_seats"] == [0, 1]
    listed = ada.all("/tokens")[0]
    assert (listed["app"], listed["name"], listed["scopes"]) == ("app.example", "Pocket Ninja", ["play"])
    ada.call("DELETE", f"/tokens/{listed['id']}")
    assert app.refused("GET", "/me")["reason"] == "token_revoked"


def test_the_issuer_is_the_public_address(db, settings):
    settings.TATAMI_PUBLIC_URL = "https://games.example"
    found = gateway.get("/.well-known/oauth-authorization-server").json()
    assert (found["issuer"], found["token_endpoint"]) == (
        "https://games.example",
        "https://games.example/oauth/token",
    )


def test_a_no_reaches_the_app_without_a_code(ada):
    answer = approved(ada, approve=False)
    assert (answer["error"], answer["state"], answer["iss"]) == (
        "access_denied",
        "a b&c",
        "http://testserver",
    )
    assert "code" not in answer


@pytest.mark.parametrize(
    ("uri", "app"),
    [
        ("https://App.Example:8443/a?b=c", "app.example"),
        ("http://127.0.0.1:5173/", "127.0.0.1"),
        ("http://[::1]:80", "[::1]"),
        ("http://localhost/", "localhost"),
        ("com.example.app:/done", "com.example.app:"),
        ("app.example://done", "app.example:"),
    ],
)
def test_an_app_is_named_by_where_its_code_goes(ada, uri, app):
    assert ada.get("/oauth/request?" + urlencode(REQUEST | {"redirect_uri": uri}))["app"] == app
    assert ada.post("/oauth/approvals", REQUEST | {"redirect_uri": uri})["redirect_to"].startswith(uri)


BAD_REDIRECTS = [
    *("", "/done", "//app.example", "https:app.example", "https://", "http://app.example/", "a.b://[x"),
    *("javascript:alert(1)", "data:text/html,x", "file:///done", " https://app.example", "myapp://done"),
    *(
        "https://good.example@app.example/",
        "https://good.example\\.app.example/",
        "https://\u0430pp.example/",
    ),
    *("http://localhost.app.example/", "http://127.0.0.1@app.example/", "https://app%2eexample/"),
    *("https://app.example/#x", "https://app.example/\r\nX: y", "https://app.example/?code=planted"),
]


@pytest.mark.parametrize(
    ("change", "error"),
    [
        *(({"redirect_uri": uri}, "invalid_request") for uri in BAD_REDIRECTS),
        ({"response_type": "token"}, "unsupported_response_type"),
        ({"scope": "play manage"}, "invalid_scope"),
        ({"code_challenge": "", "code_challenge_method": ""}, "invalid_request"),
        ({"code_challenge_method": "plain"}, "invalid_request"),
        ({"code_challenge_method": ""}, "invalid_request"),
        ({"code_challenge": "short"}, "invalid_request"),
        ({"client_id": ""}, "invalid_client"),
        ({"client_id": "\u202eTatami"}, "invalid_client"),
        ({"client_id": "c" * 201}, "invalid_client"),
    ],
)
def test_a_bad_request_gets_oauths_error_and_is_sent_nowhere(db, change, error):
    answer = authorize(**change)
    assert (answer.status_code, answer.json()["error"], answer.get("Location")) == (400, error, None)
    for approve in (True, False):
        problem = new_guest().refused("POST", "/oauth/approvals", REQUEST | change | {"approve": approve})
        assert (problem["reason"], problem["params"]) == ("bad_authorization_request", {"error": error})


@pytest.mark.parametrize(
    ("change", "error"),
    [
        ({"code_verifier": "x" * 43}, "invalid_grant"),
        ({"code_verifier": REQUEST["code_challenge"]}, "invalid_grant"),
        ({"code_verifier": ""}, "invalid_request"),
        ({"code_verifier": [VERIFIER, VERIFIER]}, "invalid_request"),
        ({"code_verifier": "\0"}, "invalid_request"),
        ({"redirect_uri": "https://app.example/done/"}, "invalid_grant"),
        ({"redirect_uri": ""}, "invalid_grant"),
        ({"client_id": "Another"}, "invalid_grant"),
        ({"client_id": ""}, "invalid_client"),
        ({"grant_type": "password"}, "unsupported_grant_type"),
        ({"grant_type": '"\u00e9'}, "unsupported_grant_type"),
        ({"grant_type": "urn:ietf:params:oauth:grant-type:device_code"}, "invalid_request"),
    ],
)
def test_a_code_is_only_for_the_app_that_asked(ada, change, error):
    code = approved(ada)["code"]
    assert exchange(code, **change)["error"] == error
    assert exchange(code, scope="manage")["scope"] == "play"


def test_a_code_works_for_a_minute_and_its_second_use_revokes_the_token(ada):
    slow, code = approved(ada)["code"], approved(ada)["code"]
    app = Api(exchange(code)["access_token"])
    with later(seconds=61):
        assert exchange(slow)["error"] == exchange(code)["error"] == "invalid_grant"
    assert app.refused("GET", "/me")["reason"] == "token_revoked"
    with later(days=2):
        housekeeping.sweep(lambda ids: ids)
    assert not Authorization.objects.exists()


def test_of_many_uses_at_once_one_gets_a_token(committed_db):
    answers = at_once([partial(exchange, approved(new_guest())["code"])] * 4)
    assert sorted(answer.get("error", "") for answer in answers) == [""] + ["invalid_grant"] * 3


@pytest.mark.parametrize("end", ["logout", "ban", "erasure"])
def test_an_approval_ends_with_the_login_that_gave_it(ada, end):
    code, device = approved(ada)["code"], new_device()
    ada.post(f"/oauth/devices/{device['user_code']}")
    {
        "logout": lambda: ada.post("/logout"),
        "ban": lambda: moderation.set_suspended("ada", True),
        "erasure": lambda: ada.call("DELETE", "/me", {"current_password": PASSWORD}),
    }[end]()
    assert exchange(code)["error"] == poll(device)["error"] == "invalid_grant"


def test_only_a_login_approves_and_no_app_manages_or_moderates(ada):
    moderation.set_moderator("ada", True)
    app, everything = app_of(ada, scope="identity read play"), narrowed(ada, "read", "play", "manage")
    assert everything.refused("POST", "/oauth/approvals", REQUEST)["reason"] == "login_required"
    assert app.refused("POST", "/oauth/approvals", REQUEST)["code"] == "insufficient_scope"
    for path in ("/tokens", "/moderation/reports", "/me/data", "/webhooks"):
        assert app.refused("GET", path)["code"] == "insufficient_scope"


def test_an_app_that_names_no_scope_learns_only_who_the_player_is(ada):
    assert app_of(ada, scope="").get("/me") == {"id": ada.id, "username": "ada", "kind": "player"}


def test_an_app_revokes_its_own_token_and_no_other(ada):
    app = app_of(ada)
    assert post("revoke", token=app.token, client_id="Another").json()["error"] == "invalid_grant"
    for token in (app.token, app.token, ada.token, "unknown"):
        assert post("revoke", token=token).status_code == 200
    assert (app.send("GET", "/me").status_code, ada.send("GET", "/me").status_code) == (401, 200)


def test_signing_in_again_and_again_does_not_fill_the_quota(ada):
    apps = [app_of(ada) for _ in range(12)]
    assert [app.send("GET", "/me").status_code for app in apps] == [401] * 2 + [200] * 10


def test_the_device_flow_for_a_bot(ada):
    bot, device = new_bot(ada, "robo"), new_device()
    assert device["verification_uri_complete"] == f"http://testserver/device?user_code={device['user_code']}"
    assert [poll(device)["error"] for _ in "12"] == ["authorization_pending", "slow_down"]
    typed = "/oauth/devices/" + device["user_code"].lower().replace("-", " ")
    assert ada.get(typed) == {"app": "a device", "client_id": "Pocket Ninja", "scopes": ["play"]}
    assert register("ben").refused("POST", typed, {"bot": "robo"})["reason"] == "no_such_bot"
    ada.post(typed, {"bot": "robo"})
    assert ada.refused("POST", typed)["reason"] == "no_such_device_code"
    assert (
        poll(device, client_id="Another")["error"]
        == exchange(device["device_code"])["error"]
        == "invalid_grant"
    )
    app = Api(poll(device)["access_token"])
    assert (app.get("/me")["id"], poll(device)["error"]) == (bot.id, "invalid_grant")
    listed = ada.all("/tokens")[0]
    assert (listed["app"], listed["bot"]) == ("a device", "robo")
    ada.call("DELETE", f"/tokens/{listed['id']}")
    assert (app.send("GET", "/me").status_code, bot.send("GET", "/me").status_code) == (401, 200)


def test_a_device_that_is_refused_or_left_waiting(ada):
    refused, left = new_device(), new_device()
    ada.post(f"/oauth/devices/{refused['user_code']}", {"approve": False})
    assert poll(refused)["error"] == "access_denied"
    assert new_device(scope="manage")["error"] == "invalid_scope"
    with later(minutes=16):
        assert poll(left)["error"] == "expired_token"
        assert ada.refused("POST", f"/oauth/devices/{left['user_code']}")["code"] == "not_found"


def test_the_consent_page_cannot_be_framed_and_no_answer_is_cached_or_referred(ada):
    page = gateway.get("/")
    assert "frame-ancestors 'none'" in page["Content-Security-Policy"]
    assert page["Referrer-Policy"] == "same-origin"
    assert post("device")["Cache-Control"] == post("token")["Cache-Control"] == "no-store"
