"""Every route, called by every kind of caller. A new route fails here until its access is written down."""

from datetime import timedelta
from types import SimpleNamespace
from typing import NamedTuple

import pytest
from django.db import transaction
from django.utils import timezone

from api import urls
from api.http import throttling
from api.resources import RESOURCES
from games.accounts import moderation, tokens
from games.accounts.models import Account
from tests.support.accounts import PASSWORD, cheap_passwords, narrowed, new_bot, register  # noqa: F401
from tests.support.client import Api
from tests.support.environment import ROOT
from tests.support.receiver import dns  # noqa: F401

SERVED, HIDDEN, FORBIDDEN = "served", "not_found", "forbidden"
ALLOWS = {"read": {"read"}, "play": {"read", "play"}, "manage": {"manage"}}
IGNORE_TOKENS = {"createAccount", "logIn"}
TAKE_TICKETS = {"streamMatch", "streamMyMatches"}
OUTSIDE_THE_API = {"/", "/static", "/docs", "/openapi.json", "/healthz", "/readyz", "/metrics"}


class Access(NamedTuple):
    """A request that succeeds for Ada, the scope that it needs, and what anybody else gets for it."""

    scope: str | None
    others: str
    path: str
    body: object = None


def table(own):
    opened, running, ended = (f"/matches/{match['id']}" for match in (own.open, own.running, own.ended))
    version = {"version": own.running["version"]}
    standard = (ROOT / "seeds/editions/strawberry-ninja/standard-1.toml").read_bytes()
    return {
        "createAccount": Access(None, SERVED, "/accounts"),
        "logIn": Access(None, SERVED, "/login", {"username": "ben", "password": PASSWORD + " 2"}),
        "logOut": Access("any", SERVED, "/logout"),
        "getMe": Access("any", SERVED, "/me"),
        "updateMe": Access("manage", SERVED, "/me", {"username": "renamed"}),
        "deleteMe": Access("manage", FORBIDDEN, "/me", {"current_password": PASSWORD}),
        "listTokens": Access("manage", SERVED, "/tokens"),
        "createToken": Access("manage", SERVED, "/tokens", {"name": "new", "scopes": ["manage"]}),
        "revokeToken": Access("manage", HIDDEN, f"/tokens/{own.token['id']}"),
        "createStreamTicket": Access("read", SERVED, "/stream-tickets"),
        "listBots": Access("manage", SERVED, "/bots"),
        "createBot": Access("manage", SERVED, "/bots", {"username": "junior"}),
        "replaceBotToken": Access("manage", HIDDEN, "/bots/robo/token"),
        "deleteBot": Access("manage", HIDDEN, "/bots/robo"),
        "listWebhooks": Access("manage", SERVED, "/webhooks"),
        "createWebhook": Access("manage", HIDDEN, "/webhooks", {"url": "https://hooks.test/", "bot": "robo"}),
        "deleteWebhook": Access("manage", HIDDEN, f"/webhooks/{own.webhook['id']}"),
        "listWebhookDeliveries": Access("manage", HIDDEN, f"/webhooks/{own.webhook['id']}/deliveries"),
        "getPlayer": Access(None, SERVED, "/players/ada"),
        "listRatingHistory": Access(None, SERVED, "/players/ada/ratings/ninjato"),
        "getLeaderboard": Access(None, SERVED, "/leaderboards/ninjato"),
        "listQueueEntries": Access("read", SERVED, "/queue"),
        "enterQueue": Access("play", SERVED, "/queue", {"game": "ninjato", "players": 3}),
        "leaveQueue": Access("play", SERVED, "/queue"),
        "withdrawQueueEntry": Access("play", HIDDEN, f"/queue/{own.entry['id']}"),
        "listGames": Access(None, SERVED, "/games"),
        "getGame": Access(None, SERVED, "/games/ninjato"),
        "getEdition": Access(None, SERVED, "/games/ninjato/editions/standard-1"),
        "uploadEdition": Access("play", SERVED, "/games/strawberry-ninja/editions", standard),
        "listMatches": Access(None, SERVED, "/matches"),
        "createMatch": Access("play", SERVED, "/matches", {"game": "ninjato", "seats": ["me", "ai"]}),
        "joinMatch": Access("play", HIDDEN, f"{opened}/join"),
        "leaveMatch": Access("play", HIDDEN, f"{opened}/leave"),
        "getMatch": Access(None, HIDDEN, running),
        "listEvents": Access(None, HIDDEN, f"{running}/events"),
        "getHint": Access("read", HIDDEN, f"{running}/hint"),
        "act": Access(
            "play", HIDDEN, f"{running}/actions", {**version, "action": own.running["legal_actions"][0]}
        ),
        "undo": Access("play", HIDDEN, f"{running}/undo", version),
        "resign": Access("play", HIDDEN, f"{running}/resign"),
        "waitForMatch": Access(None, HIDDEN, f"{running}/wait"),
        "streamMatch": Access(None, HIDDEN, f"{running}/stream"),
        "streamMyMatches": Access("read", SERVED, "/me/stream"),
        "rematch": Access("play", HIDDEN, f"{ended}/rematch"),
        "forkMatch": Access("play", HIDDEN, f"{ended}/fork", {"at": 2, "seats": ["me", "me"]}),
        "exportMatch": Access(None, HIDDEN, f"{ended}/export"),
        "listExports": Access("read", SERVED, "/exports"),
        "importMatch": Access("play", SERVED, "/imports", own.export),
    }


OPERATIONS = {
    handler.operation.id: (method.upper(), route.path)
    for routes in RESOURCES.values()
    for route in routes
    for method in ("get", "post", "put", "patch", "delete")
    if (handler := getattr(route.view, method, None))
}


@pytest.fixture
def ada(db):
    return register("ada")


@pytest.fixture
def ben(db):
    made = Api().post("/accounts", {"username": "ben", "password": PASSWORD + " 2"})
    return Api(made["token"])


@pytest.fixture
def own(ada, ben):
    """One of everything that is Ada's alone."""
    new_bot(ada, "robo")
    running = ada.create(visibility="private", seed="access")
    while not running["can_undo"]:
        running = ada.act(running)
    ended = ada.do(ada.act(ada.create(visibility="private")), "resign")
    return SimpleNamespace(
        open=ada.create(seats=["me", "link"], visibility="private"),
        running=running,
        ended=ended,
        export=ada.get(f"/matches/{ended['id']}/export"),
        token=ada.post("/tokens", {"name": "spare", "scopes": ["read"]}),
        webhook=ada.post("/webhooks", {"url": "https://hooks.test/"}),
        entry=ada.post("/queue", {"game": "ninjato", "players": 4}),
    )


def walk(caller, own, query=""):
    """Each operation's outcome and body. Every request is undone before the next."""
    outcomes, bodies = {}, {}
    for name, access in table(own).items():
        method, pattern = OPERATIONS[name]
        with transaction.atomic():
            response = caller.send(method, access.path + query, access.body)
            bodies[name] = response.getvalue().decode()
            transaction.set_rollback(True)
        assert response.resolver_match.url_name == pattern
        outcomes[name] = SERVED if response.status_code < 300 else response.json()["code"]
    return outcomes, bodies


def assert_nothing_private(bodies, own):
    ids = [thing["id"] for thing in vars(own).values()]
    assert [name for name, body in bodies.items() if any(id in body for id in ids)] == []


def test_every_route_is_known(own):
    assert set(table(own)) == set(OPERATIONS)
    assert {pattern.name for pattern in urls.urlpatterns} == OUTSIDE_THE_API | {
        path for _, path in OPERATIONS.values()
    }
    assert {*throttling.PER_ACCOUNT, *throttling.PER_ADDRESS} <= set(OPERATIONS)


def test_no_token(own):
    outcomes, bodies = walk(Api(), own)
    assert outcomes == {
        name: "unauthenticated" if access.scope else access.others for name, access in table(own).items()
    }
    assert_nothing_private(bodies, own)


@pytest.mark.parametrize("scope", ALLOWS)
def test_each_scope(ada, own, scope):
    def expected(access):
        if access.scope is None:
            return SERVED if "read" in ALLOWS[scope] else access.others
        return SERVED if access.scope in {"any", *ALLOWS[scope]} else "insufficient_scope"

    outcomes, bodies = walk(narrowed(ada, scope), own)
    assert outcomes == {name: expected(access) for name, access in table(own).items()}
    assert (own.running["id"] in bodies["listMatches"]) == ("read" in ALLOWS[scope])


def test_another_persons_token(ben, own):
    outcomes, bodies = walk(ben, own)
    assert outcomes == {name: access.others for name, access in table(own).items()}
    assert_nothing_private(bodies, own)


@pytest.mark.parametrize("fate", ["revoked", "expired", "suspended"])
def test_a_dead_token(ada, own, fate):
    if fate == "revoked":
        ada.post("/logout")
    elif fate == "expired":
        past = timezone.now() - timedelta(seconds=1)
        ada = Api(tokens.issue(Account.objects.get(id=ada.id), "old", expires_at=past)[1])
    else:
        moderation.set_suspended("ada", True)
    code = "account_suspended" if fate == "suspended" else "unauthenticated"
    assert walk(ada, own)[0] == {name: SERVED if name in IGNORE_TOKENS else code for name in OPERATIONS}


def test_a_ticket_opens_streams_alone(ada, own):
    outcomes, _ = walk(Api(), own, f"?ticket={ada.post('/stream-tickets')['ticket']}")
    assert {name for name, outcome in outcomes.items() if outcome == SERVED} == TAKE_TICKETS


@pytest.mark.parametrize("parameter", ["token", "access_token", "ticket"])
def test_a_token_in_a_url_opens_nothing(ada, own, parameter):
    outcomes, bodies = walk(Api(), own, f"?{parameter}={ada.token}")
    assert set(outcomes.values()) == {"unauthenticated", "invalid_request"}
    assert not any(ada.token in body for body in bodies.values())
