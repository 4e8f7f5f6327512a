"""When the beats of web processes let clocks run."""

import time

import pytest

from server.matches.storage import heartbeat, service_time


@pytest.fixture(autouse=True)
def _own_health(monkeypatch):
    monkeypatch.setattr(heartbeat, "health", heartbeat.Health())


def given_back(clock, seconds, *pulses):
    """The downtime that so many seconds of their beats add."""
    before = service_time.present().downtime
    for _ in range(2 * seconds):
        clock.shift(0.5)
        for pulse in pulses:
            pulse.beat(service_time.now())
    return (service_time.present().downtime - before) / 1000


def test_clocks_stand_while_a_proxy_would_still_use_a_process_that_has_failed(db, clock):
    well, failing = heartbeat.Pulse(), heartbeat.Pulse()
    assert given_back(clock, 2, well, failing) == 0
    assert given_back(clock, 8, well) == 5
    assert given_back(clock, 2, well) == 0


def test_clocks_run_on_when_a_process_stops_in_good_order(db, clock):
    well, leaving = heartbeat.Pulse(), heartbeat.Pulse()
    given_back(clock, 2, well, leaving)
    leaving.stop()
    assert given_back(clock, 8, well) == 0


def test_clocks_stand_while_the_proxy_does_not_answer(db, clock, settings):
    pulse = heartbeat.Pulse()
    given_back(clock, 1, pulse)
    settings.TATAMI_HEARTBEAT_URL = "https://games.example.com"
    assert given_back(clock, 10, pulse) == 10
    assert heartbeat.health.can_store()
    heartbeat.health.reached_proxy = time.monotonic() + 60
    given_back(clock, 1, pulse)
    assert given_back(clock, 2, pulse) == 0
