"""Accounts on a real server, and bots that play there."""

import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from tatami_client import Client, Runner

from tests.support.environment import clean_environment


def new_player(server):
    with Client(server.url, "") as nobody:
        return Client(server.url, nobody.sign_up(f"p{secrets.token_hex(6)}", "a long password")["token"])


def new_bot(server):
    """A client for a bot with an owner of its own."""
    with new_player(server) as owner:
        return Client(server.url, owner.create_bot(f"b{secrets.token_hex(6)}")["token"])


def hasty(match):
    """Pounce as soon as possible, which ends a game in a few moves."""
    pounce = {"type": "pounce"}
    return pounce if pounce in match["legal_actions"] else match["legal_actions"][0]


def seat_of(client):
    return "@" + client.me()["username"]


def environment_of(client):
    return {**clean_environment(), "TATAMI_URL": client.url, "TATAMI_TOKEN": client.token}


@contextmanager
def running(client, decide, **options):
    """A runner in the background, as the future of its `run`. It is stopped afterwards."""
    runner = Runner(decide, url=client.url, token=client.token, **options)
    with ThreadPoolExecutor(1) as pool:
        try:
            yield pool.submit(runner.run)
        finally:
            runner.stop()
