from contextlib import suppress

import pytest
from django.apps import apps
from django.db import connection

from events import followers, jobs, order, projections
from events.followers import Follower
from events.models import Item
from events.workers import Worker
from server.matches.models import Label
from tests.events.test_order import append
from tests.support.accounts import at_once
from tests.support.background import follow, rebuild, work
from tests.support.manual import blocks
from tests.support.matches import BERRY, SHORTEST, recorded


@pytest.fixture
def follower(monkeypatch):
    monkeypatch.setattr(followers, "FOLLOWERS", {})

    def register(name, handle):
        made = Follower(name, "s:", ["x"], handle)
        followers.enrol()
        return made

    return register


def note(event):
    Label.objects.create(id=f"{event.stream} {event.version}", kind="player")


def test_a_new_follower_fills_itself_with_the_events_that_it_asked_for(db, follower):
    for stream in ("s:a", "other", "s:b", "s:a"):
        append(stream)
    order.sequence()
    heard = []
    new = follower("new", lambda event: heard.append((event.position, event.stream, event.version)))
    assert new.backlog().size == 4
    follow()
    assert (heard, new.backlog()) == ([(1, "s:a", 1), (3, "s:b", 1), (4, "s:a", 2)], (0, 0))


def test_each_event_is_handled_once_though_followers_race_and_die(committed_db, follower):
    lives = iter(range(10**6))

    def handle(event):
        note(event)
        if next(lives) in (5, 20, 50):
            raise KeyboardInterrupt

    def follow_to_the_end():
        while made.backlog().size:
            with suppress(KeyboardInterrupt):
                follow()

    made = follower("notes", handle)
    for number in range(40):
        append(f"s:{number % 3}")
    at_once([follow_to_the_end] * 3)
    assert (Label.objects.count(), Item.objects.count()) == (40, 0)


@pytest.mark.parametrize("failure", [ZeroDivisionError, SystemExit])
def test_a_failure_holds_up_no_other_event_or_follower_and_is_tried_again(
    db, follower, clock, caplog, failure
):
    heard, broken = [], {"s:a"}

    def fragile(event):
        note(event)
        if event.stream in broken:
            raise failure

    follower("fragile", fragile)
    follower("sound", lambda event: heard.append(event.stream))
    append("s:a"), append("s:b")
    work("retry")
    assert (heard, [label.id for label in Label.objects.all()]) == (["s:a", "s:b"], ["s:b 1"])
    assert "`fragile` failed" in caplog.text
    broken.clear()
    clock.shift(followers.RETRY.lease_seconds)
    work("retry")
    assert (len(heard), Label.objects.count(), Item.objects.count()) == (2, 2, 0)


def test_an_item_that_is_scheduled_while_it_is_being_done_is_done_again(db, monkeypatch):
    monkeypatch.setattr(jobs, "JOBS", {})
    monkeypatch.setattr("events.workers.JOBS", jobs.JOBS)
    job, done = jobs.Job("twice", jobs.SWEEPER), []

    @job.handler
    def handle(claim):
        done.append(claim.id)
        if len(done) == 1:
            job.schedule(claim.id)

    job.schedule("a")
    Worker(jobs.SWEEPER).run()
    assert (done, Item.objects.count()) == (["a", "a"], 0)


def test_the_projection_in_the_manual_fills_itself_stays_current_and_is_rebuilt(ada, monkeypatch):
    monkeypatch.setattr(followers, "FOLLOWERS", dict(followers.FOLLOWERS))
    monkeypatch.setattr(projections, "PROJECTIONS", dict(projections.PROJECTIONS))
    recorded(ada)
    follow()
    [code], names = blocks("docs/architecture.md", "python"), {"__name__": "server.matches.lengths"}
    try:
        exec(code, names)
        with connection.schema_editor() as editor:
            editor.create_model(names["Length"])
        followers.enrol()
        recorded(ada), ada.create()
        follow()
        lengths = names["Length"].objects
        assert [row.actions for row in lengths.all()] == [len(SHORTEST[BERRY]["actions"])] * 2
        lengths.update(actions=0)
        assert (len(rebuild(check=False)), rebuild(check=True)) == (2, [])
    finally:
        del apps.all_models["matches"]["length"]
        apps.clear_cache()
