"""A match's length is bounded before its start, and does not slow the reading of its past."""

import random

import pytest
from django.core.management import call_command
from django.db import OperationalError

from server.matches.commands import seats
from server.matches.models import Checkpoint
from server.matches.storage import checkpoints, log


@pytest.fixture
def with_undos(ada, monkeypatch, django_capture_on_commit_callbacks):
    monkeypatch.setattr(checkpoints, "EVERY", 5)
    monkeypatch.setattr("server.matches.storage.commits._announce", lambda *_: None)
    rng, match = random.Random(1), ada.create(seed="undos")
    with django_capture_on_commit_callbacks(execute=True):
        while match["version"] < 60:
            undo = match["can_undo"] and rng.random() < 0.4
            action = rng.choice(match["legal_actions"])
            match = ada.do(match, "undo", {"version": match["version"]}) if undo else ada.act(match, action)
    return log.replay(match["id"])


def test_a_fold_from_a_checkpoint_is_the_fold_from_the_start(with_undos):
    match = with_undos.match
    assert sum(event.type == "undone" for event in with_undos.events) > 5
    assert Checkpoint.objects.count() == 12
    for event in with_undos.events:
        expected = log.replay(match.id, event.version).match
        assert checkpoints.at(with_undos.ruleset, match.id, event.version) == (expected, event)


def test_checkpoints_that_are_damaged_or_dropped_are_made_again(
    with_undos, django_capture_on_commit_callbacks
):
    match = with_undos.match
    kept = sorted(Checkpoint.objects.values_list("version", "body"))
    for spoil in (
        lambda: Checkpoint.objects.update(body=b"?"),
        lambda: call_command("rebuild"),
    ):
        spoil()
        assert sorted(Checkpoint.objects.values_list("version", "body")) != kept
        with django_capture_on_commit_callbacks(execute=True):
            assert checkpoints.at(with_undos.ruleset, match.id, match.version)[0] == match
        assert sorted(Checkpoint.objects.values_list("version", "body")) == kept


def test_a_move_is_acknowledged_though_its_checkpoint_cannot_be_stored(
    ada, monkeypatch, django_capture_on_commit_callbacks
):
    failed = []

    def fail(statement, _):
        failed.append(statement)
        raise OperationalError("There was no answer within 2.5 s.")

    match = ada.create()
    monkeypatch.setattr(checkpoints, "EVERY", 1)
    monkeypatch.setattr(checkpoints, "query", fail)
    monkeypatch.setattr("server.matches.storage.commits._announce", lambda *_: None)
    with django_capture_on_commit_callbacks(execute=True):
        after = ada.act(match, match["legal_actions"][0])
    assert (after["version"], len(failed)) == (match["version"] + 1, 1)


def test_joins_are_capped_but_leaving_and_imports_are_not(ada, ben, monkeypatch):
    monkeypatch.setattr(seats, "MOST_JOINS", 3)
    match = ada.create(seats=["me", "open", "open"])
    for _ in range(3):
        ben.do(match, "join")
        ben.do(match, "leave")
    assert ben.refused("POST", f"/matches/{match['id']}/join")["code"] == "quota_exceeded"
    assert ada.do(match, "leave")["status"] == "aborted"
    monkeypatch.setattr(seats, "MOST_JOINS", 1)
    assert ada.post("/imports", ada.get(f"/matches/{match['id']}/export"))["version"] == 8
