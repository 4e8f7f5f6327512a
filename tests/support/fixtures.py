"""Fixtures for tests that call the API in their own process."""

import pytest

from tests.support.client import Api


def sign_up(username, kind="player", **fields):
    """An account with a token of every scope, made without the cost of a password."""
    from games.accounts import tokens
    from games.accounts.models import Account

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
