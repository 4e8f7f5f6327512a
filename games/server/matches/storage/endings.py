"""What follows from a match's end: its place in the order of endings, and the `match_ended` signal.

The commit that ends a match only notes it, and so waits for no lock that another match needs. `consume`
does the rest, and may run anywhere at any time. The order is a stream, so that a bulk export resumes
without a gap. Times cannot give it: a match may commit after another that ended later.
"""

import logging
import time
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from msgspec import Struct

from events.sql import query, try_lock
from events.streams import EventType, Stream
from games.server import signals
from games.server.matches.models import PendingEnding
from games.server.matches.storage import snapshots

logger = logging.getLogger(__name__)

CATCH_UP_SECONDS = 0.5
_LONGEST_PAUSE_SECONDS = 300


class Ending(Struct):
    match: str


STREAM: Stream[Ending] = Stream("endings", EventType("ended", Ending))


def note(match_id: str, at: datetime) -> None:
    """Call this in the transaction that ends the match."""
    query("INSERT INTO pending_ending (match, at) VALUES (%s, %s)", (match_id, at))


def consume(seconds: float = 0.5) -> bool:
    """Work through the endings that are due, oldest first, for about so long. Returns whether any is left."""
    end = time.monotonic() + seconds
    while _due().exists():
        if time.monotonic() >= end or not _consume_one():
            return True
    return False


def catch_up() -> None:
    """Before a read of what follows from endings. If they cannot be had soon, the read does without."""
    end = time.monotonic() + CATCH_UP_SECONDS
    while PendingEnding.objects.filter(retry_at=None).exists() and time.monotonic() < end:
        if not _consume_one(retries=False):
            time.sleep(0.01)


def backlog() -> tuple[int, float]:
    """How many endings are not done with, and the seconds since the oldest."""
    [(count, oldest)] = query("SELECT count(*), min(at) FROM pending_ending")
    return count, (timezone.now() - oldest).total_seconds() if count else 0


def _due(retries: bool = True) -> QuerySet[PendingEnding]:
    fresh = Q(retry_at=None)
    return PendingEnding.objects.filter(fresh | Q(retry_at__lte=timezone.now()) if retries else fresh)


@transaction.atomic
def _consume_one(retries: bool = True) -> bool:
    """False if another consumer is at work."""
    if not try_lock(STREAM.name):
        return False
    pending = _due(retries).order_by("attempts", "id").first()
    if pending is None:
        return True
    if not pending.attempts:
        ending = STREAM.append(pending.at, Ending(pending.match))
        query("UPDATE listing SET ending = %s WHERE id = %s", (ending.version, pending.match))
        pending.owed = list(signals.match_ended.by_name)
    pending.owed = _send(pending.match, pending.owed)
    if pending.owed:
        pause = min(2 ** min(pending.attempts, 10), _LONGEST_PAUSE_SECONDS)
        pending.retry_at = timezone.now() + timedelta(seconds=pause)
        pending.attempts += 1
        pending.save()
    else:
        pending.delete()
    return True


def _send(match_id: str, names: list[str]) -> list[str]:
    """Tell each of these receivers, in a savepoint of its own. Returns those that failed."""
    match, failed = None, []
    for name, receiver in signals.match_ended.by_name.items():
        if name not in names:
            continue
        try:
            with transaction.atomic():
                match = match or snapshots.load(match_id).match
                receiver(signal=signals.match_ended, sender=None, match=match)
                # Foreign keys are otherwise checked at the commit, which would fail for all receivers.
                query("SET CONSTRAINTS ALL IMMEDIATE")
                query("SET CONSTRAINTS ALL DEFERRED")
        except Exception:
            logger.exception(
                "%s failed, and will be told of the ending again", name, extra={"match": match_id}
            )
            failed.append(name)
    return failed
