"""Making reviews, a short slice at a time, so that play never waits long and a kill loses little.

A slice may run twice or beside a rival: only one that goes on from what is stored is kept.
"""

import logging
import time

import msgspec
from django.db.models import F

from events.jobs import FAULTS, Claim
from events.time_limits import within
from games.review.accounts import ends_of
from games.review.engines import engine_for
from games.review.played import played_in
from games.review.reviewing import engine_name, review_moves
from server.database import DATABASE_DOWN
from server.matches.storage import log
from server.results.reviews.asking import REVIEW, moves_of
from server.results.reviews.models import WAITING, StoredReview

logger = logging.getLogger(__name__)

SLICE_SECONDS = 0.15
"""Of processor time, as are the two limits. A slice ends with the first move that passes it."""
MOST_SLICE_SECONDS = 10
MOST_REVIEW_SECONDS = 120
TRIES = 4
"""After so many workers have failed at one slice, perhaps by dying of it, the review has failed."""


@REVIEW.handler
def make_slice(claim: Claim) -> int | None:
    review = StoredReview.objects.filter(match=claim.id, status__in=WAITING).first()
    if review is None:
        return None
    as_claimed = StoredReview.objects.filter(
        match=review.match, status__in=WAITING, engine=review.engine, progress=review.progress
    )
    try:
        if claim.attempts > TRIES or review.cpu_seconds > MOST_REVIEW_SECONDS:
            raise TimeoutError(f"Given up after {claim.attempts} tries and {review.cpu_seconds:.0f} s.")
        changes = within(MOST_SLICE_SECONDS, _slice, review)
    except DATABASE_DOWN:
        raise
    except FAULTS:
        logger.exception("A review failed", extra={"match": review.match})
        changes = {"status": "failed", "moves": b"[]", "action_values": b"[]", "asked_by": None}
    stored = as_claimed.update(**changes)
    # It keeps its time, so that an account's reviews are made one after the other.
    return None if stored and changes["status"] != "running" else claim.due


def _slice(review: StoredReview) -> dict[str, object]:
    began = time.process_time()
    replay = log.replay(review.match)
    played = played_in(replay.ruleset, replay.match, replay.events)
    engine = engine_for(played.game, played.rules, played.seats)
    # An upgrade may have come between two slices.
    moves = moves_of(review) if review.engine == engine_name(engine) else []
    values = msgspec.json.decode(review.action_values) if moves else []
    for judged in review_moves(engine, played, skip=len(moves)):
        moves.append(judged.move)
        values.append(judged.values)
        if time.process_time() - began >= SLICE_SECONDS:
            break
    changes = {
        "engine": engine_name(engine),
        "moves": msgspec.json.encode(moves),
        "action_values": msgspec.json.encode(values),
        "cpu_seconds": F("cpu_seconds") + (time.process_time() - began),
    }
    if len(moves) < len(played.actions):
        return changes | {"status": "running", "progress": len(moves) / len(played.actions)}
    ends = msgspec.json.encode(ends_of(engine, played))
    return changes | {"progress": 1, "status": "done", "ends": ends, "asked_by": None}
