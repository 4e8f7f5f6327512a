import pytest

from tests.support.fixtures import sign_up


@pytest.fixture
def ada(db):
    """On the real clock, which a receiver compares a signature's time with."""
    return sign_up("ada")
