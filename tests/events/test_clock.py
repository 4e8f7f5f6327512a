import time

import pytest

from events import clock


@pytest.fixture(autouse=True)
def _at_monotonic_100(monkeypatch):
    monkeypatch.setattr(clock, "_offset", 5000.0)
    monkeypatch.setattr(time, "monotonic", lambda: 100.0)


@pytest.mark.parametrize(
    ("reading", "asked", "offset"),
    [(5130, 99, 5030), (5070, 99, 4971), (5099.5, 99, 5000), (5092, 90, 5000)],
    ids=["behind", "ahead", "right", "a slow answer"],
)
def test_the_clock_moves_only_as_far_as_a_reading_proves_it_wrong(reading, asked, offset):
    clock.correct(reading, asked)
    assert clock._offset == offset
