import pytest

from tests.support.bots import new_bot, new_player


@pytest.fixture
def bot(server):
    with new_bot(server) as client:
        yield client


@pytest.fixture
def person(server):
    with new_player(server) as client:
        yield client
