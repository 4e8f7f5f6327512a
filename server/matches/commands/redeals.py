"""Walking away from a rated deal before one's first decision aborts the match, so it must not be free."""

import math
from datetime import timedelta

from django.conf import settings

from events.sql import query
from games.refusal import Refusal
from server.matches.storage import log, service_time

FREE_A_DAY = 3
FIRST_WAIT = timedelta(minutes=5)
_DAY = timedelta(days=1)

# A match's last event says who aborted it, and how.
_WALKED_AWAY = """
SELECT count(*), max(p.ended_at) FROM participant p
JOIN listing l ON l.id = p.match_id AND l.rated AND l.status = 'aborted'
JOIN snapshot s ON s.id = l.id
JOIN event e ON e.stream = %(prefix)s || s.id AND e.version = s.version
WHERE p.account = %(account)s AND p.ended_at > %(since)s
  AND e.body::json ->> 'account' = %(account)s AND e.body::json ->> 'reason' IN ('resigned', 'timed_out')
"""


def check(account: str) -> None:
    """Refuse another rated match until a wait has passed, which doubles with each further deal left."""
    if not settings.TATAMI_RATE_LIMITS:
        return
    now = service_time.now()
    [(count, last)] = query(_WALKED_AWAY, {"prefix": log.MATCHES, "account": account, "since": now - _DAY})
    if count < FREE_A_DAY:
        return
    wait = FIRST_WAIT * 2 ** min(count - FREE_A_DAY, 8)
    if (seconds := math.ceil((last + wait - now).total_seconds())) > 0:
        raise Refusal(
            "rate_limited",
            f"You left {count} rated matches before your first decision in the past day."
            f" You can play rated again in {math.ceil(seconds / 60)} min.",
            retry_after=seconds,
            reason="left_too_many_rated_matches",
            params={"count": count, "minutes": math.ceil(seconds / 60)},
        )
