"""Every route, called by every kind of caller. A new route fails here until `access/` lists it."""

from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.db import transaction
from django.urls import resolve
from django.utils import timezone

from api import resources, urls
from server.accounts import moderation, tokens
from server.accounts.models import Account
from tests.api.access import SERVED
from tests.support.accounts import PASSWORD, cheap_passwords, narrowed, new_bot, register  # noqa: F401
from tests.support.client import Api
from tests.support.notices import mail_settings  # noqa: F401
from tests.support.receiver import dns  # noqa: F401

RESOURCES = [import_module(f"tests.api.access.{name}") for name in resources.RESOURCES]
ALLOWS = {"read": {"read"}, "play": {"read", "play"}, "manage": {"manage"}, "identity": set()}
NEED_A_LOGIN = {"approveApp", "approveDevice"}
IGNORE_TOKENS = {
    "createAccount",
    "logIn",
    "createRecoveryMail",
    "recoverAccount",
    "openUnsubscribe",
    "unsubscribe",
}
TAKE_TICKETS = {"streamMatch", "streamMyMatches", "streamTournament"}
OUTSIDE_THE_API = {
    "/",
    "/static",
    "/docs",
    "/openapi.json",
    "/llms.txt",
    "/healthz",
    "/writez",
    "/readyz",
    "/metrics",
    "/oauth",
}


def table(own):
    return {name: access for resource in RESOURCES for name, access in resource.table(own).items()}


OPERATIONS = {operation.id: (method, route.path) for method, route, operation in resources.operations()}


@pytest.fixture
def ada(db):
    return register("ada")


@pytest.fixture
def ben(db):
    made = Api().post("/accounts", {"username": "ben", "password": PASSWORD + " 2"})
    return Api(made["token"])


@pytest.fixture
def own(ada, ben, mail_settings):  # noqa: F811
    """One of everything that is Ada's alone."""
    new_bot(ada, "robo")
    running = ada.create(visibility="private", seed="access")
    while not running["can_undo"]:
        running = ada.act(running)
    ended = ada.do(ada.act(ada.create(visibility="private")), "resign")
    own = SimpleNamespace(
        open=ada.create(seats=["me", "link"], visibility="private"), running=running, ended=ended
    )
    for resource in RESOURCES:
        if hasattr(resource, "prepare"):
            resource.prepare(ada, own)
    return own


def walk(caller, own, query=""):
    """Each operation's outcome and body. Every request is undone before the next."""
    outcomes, bodies = {}, {}
    for name, access in table(own).items():
        method, pattern = OPERATIONS[name]
        with transaction.atomic():
            response = caller.send(method, access.path + query, access.body)
            bodies[name] = response.content.decode()
            transaction.set_rollback(True)
        assert resolve("/api/v1" + access.path.partition("?")[0]).url_name == pattern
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


def test_no_token(own):
    outcomes, bodies = walk(Api(), own)
    assert outcomes == {
        name: "unauthenticated" if access.scope else access.others for name, access in table(own).items()
    }
    assert_nothing_private(bodies, own)


@pytest.mark.parametrize("scope", ALLOWS)
def test_each_scope(ada, own, scope):
    def expected(name, access):
        if name in NEED_A_LOGIN and scope == "manage":
            return "forbidden"
        if access.scope is None:
            return SERVED if "read" in ALLOWS[scope] else access.others
        return SERVED if access.scope in {"any", *ALLOWS[scope]} else "insufficient_scope"

    outcomes, bodies = walk(narrowed(ada, scope), own)
    assert outcomes == {name: expected(name, access) for name, access in table(own).items()}
    assert (own.running["id"] in bodies["listMatches"]) == ("read" in ALLOWS[scope])


def test_another_persons_token(ben, own):
    outcomes, bodies = walk(ben, own)
    assert outcomes == {name: access.others for name, access in table(own).items()}
    assert_nothing_private(bodies, own)


def test_a_moderator_gains_the_moderators_routes_and_no_more(ben, own):
    moderation.set_moderator("ben", True)
    outcomes, bodies = walk(ben, own)
    assert outcomes == {
        name: SERVED if access.path.startswith("/moderation/") else access.others
        for name, access in table(own).items()
    }
    assert_nothing_private(bodies, own)


def test_a_blocked_account_cannot_tell(ada, ben, own):
    _, before = walk(ben, own)
    ada.post("/blocks", {"username": "ben"})
    outcomes, bodies = walk(ben, own)
    assert outcomes == {name: access.others for name, access in table(own).items()}
    assert [name for name in bodies if bodies[name].count("block") != before[name].count("block")] == []
    assert ada.id not in bodies["getMyData"]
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
