from collections import Counter
from types import SimpleNamespace

import pytest

from events import jobs, workers
from events.sql import query
from events.workers import Worker
from games.review import reviewing
from server.accounts import quotas
from server.results.reviews import making
from server.results.reviews.accuracy import accuracy
from server.results.reviews.asking import REVIEW
from server.results.reviews.models import StoredReview
from tests.support.live import Remote
from tests.support.reviews import make_reviews, resigned, reviewed
from tests.support.stack import wait_until


class Killed(BaseException):
    pass


@pytest.fixture
def a_move_a_slice(monkeypatch):
    monkeypatch.setattr(making, "SLICE_SECONDS", 0)


def make_next_slice():
    if claim := REVIEW.claim():
        REVIEW.attempt(claim)
    return bool(claim)


def progress(player, match):
    return player.read(match, "/review")["progress"]


def die_in_a_slice(monkeypatch):
    def die(_):
        raise Killed

    with monkeypatch.context() as patch, pytest.raises(Killed):  # noqa: PT012
        patch.setattr(making, "_slice", die)
        make_next_slice()


def test_a_review_in_slices_with_a_kill_between_is_the_same(ada, monkeypatch, clock):
    whole, match = reviewed(ada, resigned(ada)), resigned(ada)
    monkeypatch.setattr(making, "SLICE_SECONDS", 0)
    ada.do(match, "review")
    make_next_slice()
    die_in_a_slice(monkeypatch)
    assert (make_next_slice(), progress(ada, match)) == (False, 1 / 8)
    clock.shift(REVIEW.lease_seconds)
    assert reviewed(ada, match) == whole


def test_a_review_that_keeps_killing_workers_fails_and_can_be_asked_for_again(ada, monkeypatch, clock):
    match = resigned(ada)
    ada.do(match, "review")
    for _ in range(making.TRIES):
        die_in_a_slice(monkeypatch)
        clock.shift(60)
    make_reviews()
    assert ada.read(match, "/review")["status"] == "failed"
    assert len(reviewed(ada, match)["moves"]) == 8


@pytest.fixture
def served(monkeypatch):
    """What a search worker does first, if an AI's turn takes it 0.25 s and a review's slice 0.1 s."""
    done = []

    def attempt(job, claim):
        done.append((job.name, claim.owner, claim.id))
        monotonic[0] += 0.1 if job is REVIEW else 0.25
        query(f"UPDATE {job.table} SET leased_until = NULL")

    def served(count):
        worker = Worker("search")
        while len(done) < count:
            worker.run()
        return done[:count]

    monotonic = [0.0]
    monkeypatch.setattr(workers, "time", SimpleNamespace(monotonic=lambda: monotonic[0]))
    monkeypatch.setattr(jobs.Job, "attempt", attempt)
    return served


def test_accounts_take_turns_and_each_ones_reviews_are_made_in_order(ada, ben, served):
    many, one = [resigned(ada, 4) for _ in range(3)], resigned(ben, 4)
    for match in many:
        ada.do(match, "review")
    ben.do(one, "review")
    assert [match for _, _, match in served(4)] == [many[0]["id"], one["id"]] * 2


@pytest.mark.parametrize("own", [False, True])
def test_matches_of_ai_seats_and_reviews_share_the_workers_time(ada, ben, served, own):
    reviewer = ada if own else ben
    reviewer.do(resigned(reviewer), "review")
    for _ in range(5):
        ada.create("strawberry-ninja", ["ai:hard"])
    assert Counter(name for name, _, _ in served(14)) == {"review": 10, "search": 4}


def test_a_new_engine_makes_the_review_anew(ada, monkeypatch, a_move_a_slice):
    match = resigned(ada)
    old = reviewed(ada, match)
    monkeypatch.setattr(reviewing, "METHOD", reviewing.METHOD + 1)
    assert ada.read(match, "/review") == old
    assert ada.do(match, "review")["status"] == "queued"
    make_next_slice()
    monkeypatch.undo()
    assert reviewed(ada, match) == old


def test_only_so_many_wait_for_one_account(ada, ben, monkeypatch):
    monkeypatch.setitem(quotas.QUOTAS, "waiting_reviews", quotas.Quota(1, "reviews"))
    first, second = resigned(ada, 1), resigned(ada, 1)
    ada.do(first, "review")
    assert ada.refused("POST", f"/matches/{second['id']}/review")["code"] == "quota_exceeded"
    assert ada.do(first, "review")["status"] == ben.do(second, "review")["status"] == "queued"


def test_a_review_forgets_who_asked(ada):
    from server import signals

    reviewed(ada, resigned(ada, 1))
    ada.do(resigned(ada, 1), "review")
    assert StoredReview.objects.filter(asked_by=ada.id).count() == 1
    signals.post_erase.send(None, accounts=[ada.id])
    assert not StoredReview.objects.filter(asked_by=ada.id).exists()


def test_an_accounts_mean_loss_counts_the_reviews_that_are_done(ada):
    matches = [resigned(ada), resigned(ada, 4), ada.create()]
    losses = [move["loss"] for move in reviewed(ada, matches[0])["moves"] if move["grade"] != "forced"]
    [found] = accuracy(ada.id, [match["id"] for match in matches])
    assert (found.game, found.reviewed, found.waiting, found.decisions) == ("ninjato", 1, 1, len(losses))
    assert found.mean_loss == pytest.approx(sum(losses) / len(losses), abs=1e-3)
    make_reviews()
    assert accuracy(ada.id, [match["id"] for match in matches])[0].reviewed == 2


def test_a_real_worker_makes_a_review(server):
    ada = Remote(server.url)
    match = resigned(ada, 30)
    ada.do(match, "review")
    wait_until(lambda: ada.read(match, "/review")["status"] == "done")
    assert len(ada.read(match, "/review")["moves"]) == 30
