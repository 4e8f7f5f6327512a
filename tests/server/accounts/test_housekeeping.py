from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.utils import timezone

from server.accounts import housekeeping
from server.accounts.models import Account, RateWindow, Token
from tests.support.accounts import narrowed, new_guest
from tests.support.receiver import dns  # noqa: F401


@pytest.fixture
def clock(db):
    with time_machine.travel(timezone.now()) as traveller:
        yield traveller


def sweep(*in_matches):
    housekeeping.sweep(lambda ids: [each.id for each in in_matches if each.id in ids])
    connection.check_constraints()


def test_a_guest_goes_after_a_month_unless_it_is_used_or_has_played(ada, clock):
    idle, returning, played = new_guest(), new_guest(), new_guest()
    idle.post("/webhooks", {"url": "https://hooks.test/"})
    clock.shift(timedelta(days=29))
    sweep()
    assert Account.objects.count() == 4
    returning.get("/me")
    clock.shift(timedelta(days=2))
    sweep(played)
    assert set(Account.objects.values_list("id", flat=True)) == {ada.id, returning.id, played.id}


def test_guests_that_stay_do_not_hide_those_that_go(clock, monkeypatch):
    monkeypatch.setattr(housekeeping, "GUESTS_A_SWEEP", 2)
    *staying, going = sorted((new_guest() for _ in range(5)), key=lambda guest: guest.id)
    monkeypatch.setattr(housekeeping, "new_id", lambda: staying[-1].id)
    clock.shift(timedelta(days=31))
    sweep(*staying)
    assert (Account.objects.count(), Account.objects.filter(id=going.id).count()) == (4, 0)


def test_an_expired_token_goes_after_a_week(ada, clock):
    narrowed(ada, "read", expires_at=(timezone.now() + timedelta(days=1)).isoformat())
    counts = []
    for days in (7, 2):
        clock.shift(timedelta(days=days))
        sweep()
        counts.append(Token.objects.count())
    assert counts == [2, 1]


def test_only_rate_windows_that_have_ended_go(clock):
    new_guest()
    clock.shift(timedelta(hours=1))
    sweep()
    assert [window.key for window in RateWindow.objects.all()] == ["daily_sign_ups 127.0.0.1"]


def test_rate_windows_are_not_written_to_the_log(db):
    with connection.cursor() as cursor:
        cursor.execute("SELECT relpersistence FROM pg_class WHERE relname = 'rate_window'")
        assert cursor.fetchall() == [("u",)]
