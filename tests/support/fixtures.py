"""Fixtures for tests that call the API in their own process."""

from datetime import UTC, datetime

import pytest
import time_machine

from tests.support import gateway
from tests.support.client import Api


def sign_up(username, kind="player", **fields):
    """An account with a token of every scope, made without the cost of a password."""
    from server.accounts import tokens
    from server.accounts.models import Account

    account = Account.objects.create(username=username, kind=kind, **fields)
    return Api(tokens.issue(account, "test")[1], account.id, username)


@pytest.fixture
def nobody(db):
    return Api()


@pytest.fixture
def ada(db):
    return sign_up("ada")


@pytest.fixture
def ben(db):
    return sign_up("ben")


@pytest.fixture
def cleo(db):
    return sign_up("cleo")


@pytest.fixture
def mod(db):
    return sign_up("mona", moderator=True)


@pytest.fixture
def clock():
    """Time stands still until `clock.shift(seconds)`."""
    with time_machine.travel(datetime(2030, 1, 1, tzinfo=UTC), tick=False) as traveller:
        yield traveller


@pytest.fixture
def no_limits(settings):
    settings.TATAMI_RATE_LIMITS = False


@pytest.fixture(autouse=True)
def _fresh_rate_counts(monkeypatch):
    """Those kept in this process are not rolled back with the database."""
    from server.accounts import rates

    monkeypatch.setattr(rates, "LOCAL", rates.LocalCounts())


@pytest.fixture
def client():
    """In place of Django's, which would pass the gateway by."""
    return gateway
