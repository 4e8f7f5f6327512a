"""Accounts made through the API, and requests sent at once."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.auth.hashers import ScryptPasswordHasher
from django.db import connection

from tests.support.client import Api

PASSWORD = "correct horse"


def client_for(answer):
    return Api(answer["token"], answer["account"]["id"], answer["account"]["username"])


def register(username):
    return client_for(Api().post("/accounts", {"username": username, "password": PASSWORD}))


def new_guest():
    return client_for(Api().post("/accounts", {}))


def log_in(username, password=PASSWORD):
    return client_for(Api().post("/login", {"username": username, "password": password}))


def new_bot(owner, username):
    return client_for(owner.post("/bots", {"username": username}))


def narrowed(account, *scopes, **fields):
    """The same account, through a new token with these scopes."""
    made = account.post("/tokens", {"name": "narrow", "scopes": scopes, **fields})
    return Api(made["token"], account.id, account.username)


def at_once(calls):
    """The results of these functions, each run on a connection of its own. Needs `committed_db`."""
    start = threading.Barrier(len(calls))

    def run(call):
        try:
            connection.ensure_connection()
            start.wait()
            return call()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


@pytest.fixture(autouse=True)
def cheap_passwords(monkeypatch):
    """The real hash at a fraction of its cost, in each test module that imports this."""
    monkeypatch.setattr(ScryptPasswordHasher, "work_factor", 16)
