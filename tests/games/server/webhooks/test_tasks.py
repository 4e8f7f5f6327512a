from types import SimpleNamespace

import pytest

from games.server.webhooks import deliveries, outbox, tasks
from tests.support.receiver import dns, receiver  # noqa: F401

# ruff: noqa: F811


@pytest.fixture
def sweep(monkeypatch):
    """Runs the sweeper's part five times a second, in no time, and returns the wake-ups that it sent."""
    waker, state = tasks.Waker(), SimpleNamespace(now=0.0, wake_ups=[])
    monkeypatch.setattr(tasks, "time", SimpleNamespace(monotonic=lambda: state.now))
    monkeypatch.setattr(tasks.deliver, "apply_async", lambda queue: state.wake_ups.append(queue))

    def run(seconds):
        state.wake_ups = []
        for _ in range(round(seconds * 5)):
            waker.wake_if_due()
            state.now += 0.2
        return state.wake_ups

    return run


@pytest.fixture
def notify(ada, receiver):
    ada.post("/webhooks", {"url": receiver.url})
    return lambda version: outbox.record("match", version, [(ada.id, "your_turn")])


def test_no_hint_is_sent_for_nothing_or_for_claimed_work(sweep, notify):
    assert sweep(1) == []
    notify(1)
    deliveries.claim()
    assert sweep(1) == []


def test_each_new_delivery_is_hinted_at_once_while_the_worker_lives(sweep, notify, receiver):
    for version in (1, 2, 3):
        notify(version)
        assert sweep(0.2) == ["webhooks"]
        tasks.deliver()
    tasks.deliver()
    assert [request.payload["data"]["version"] for request in receiver.received] == [1, 2, 3]


def test_a_dead_workers_queue_gets_two_wake_ups_a_minute(sweep, notify):
    for version in range(50):
        notify(version)
    assert len(sweep(45)) == 6
    assert len(sweep(60)) == 2
