"""Making reviews, a short slice at a time, so that play never waits long and a kill loses little.

A slice may run twice or beside a rival: only one that goes on from what is stored is kept.
"""

import logging
import time
from datetime import timedelta

import msgspec
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from games.review.engines import engine_for
from games.review.played import played_in
from games.review.reviewing import engine_name, review_moves
from games.server.database import DATABASE_DOWN
from games.server.matches.storage import log
from games.server.matches.workers.ai_moves import cpu_limit
from games.server.reviews.asking import moves_of
from games.server.reviews.models import WAITING, StoredReview

logger = logging.getLogger(__name__)

SLICE_SECONDS = 0.15
"""Of processor time, as are the two limits. A slice ends with the first move that passes it."""
MOST_SLICE_SECONDS = 10
MOST_REVIEW_SECONDS = 120
LEASE = timedelta(seconds=5)
TRIES = 4
"""After so many workers have failed at one slice, perhaps by dying of it, the review has failed."""


def unclaimed() -> QuerySet[StoredReview]:
    free = Q(leased_until=None) | Q(leased_until__lte=timezone.now())
    return StoredReview.objects.filter(free, status__in=WAITING)


def make_next_slice() -> bool:
    """Returns whether there was one."""
    if (review := _claim()) is None:
        return False
    as_claimed = StoredReview.objects.filter(
        match=review.match, status="running", engine=review.engine, progress=review.progress
    )
    try:
        if review.attempts > TRIES or review.cpu_seconds > MOST_REVIEW_SECONDS:
            raise TimeoutError(f"Given up after {review.attempts} tries and {review.cpu_seconds:.0f} s.")
        with cpu_limit(MOST_SLICE_SECONDS):
            changes = _slice(review)
    except DATABASE_DOWN:
        raise
    except Exception:
        logger.exception("A review failed", extra={"match": review.match})
        changes = {"status": "failed", "moves": b"[]", "asked_by": None}
    as_claimed.update(**changes, leased_until=None, attempts=0)
    return True


@transaction.atomic
def _claim() -> StoredReview | None:
    """The oldest review of the account that has waited longest, which then goes to the back of the line."""
    review = unclaimed().select_for_update(skip_locked=True).order_by("waiting_since", "asked_at").first()
    if review is None:
        return None
    now = timezone.now()
    review.status, review.attempts = "running", review.attempts + 1
    review.leased_until = now + LEASE * review.attempts
    review.save(update_fields=["status", "attempts", "leased_until"])
    theirs = StoredReview.objects.filter(asked_by=review.asked_by, status__in=WAITING)
    locked = list(theirs.select_for_update(skip_locked=True).values_list("match", flat=True))
    StoredReview.objects.filter(match__in=locked).update(waiting_since=now)
    return review


def _slice(review: StoredReview) -> dict[str, object]:
    began = time.process_time()
    replay = log.replay(review.match)
    played = played_in(replay.ruleset, replay.match, replay.events)
    engine = engine_for(played.game, played.rules, played.seats)
    # An upgrade may have come between two slices.
    moves = moves_of(review) if review.engine == engine_name(engine) else []
    for move in review_moves(engine, played, skip=len(moves)):
        moves.append(move)
        if time.process_time() - began >= SLICE_SECONDS:
            break
    changes = {
        "engine": engine_name(engine),
        "moves": msgspec.json.encode(moves),
        "cpu_seconds": F("cpu_seconds") + (time.process_time() - began),
    }
    if len(moves) < len(played.actions):
        return changes | {"progress": len(moves) / len(played.actions)}
    return changes | {"progress": 1, "status": "done", "asked_by": None}
