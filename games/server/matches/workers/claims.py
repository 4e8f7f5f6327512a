"""Finding and claiming due work. Postgres lists what is to be done; the broker only wakes workers."""

from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple, get_args

from events.sql import query
from games.catalog import GAMES
from games.server.matches.storage import heartbeat
from games.server.matches.storage.projections import Work

# A lease that runs out too soon wastes work and harms nothing: only one result can be stored.
_LEASES: dict[Work, timedelta] = {
    "deadline": timedelta(seconds=3),
    "quick": timedelta(seconds=2),
    "search": timedelta(seconds=10),
}
# A match whose game is not installed waits for a process that has it.
_UNCLAIMED = (
    "work = %(work)s AND due <= %(until)s AND game = ANY(%(games)s)"
    " AND (leased_until IS NULL OR leased_until <= %(now)s)"
)
_AT_ONCE = 2**62
HOLD_SECONDS = 5.0


class Claim(NamedTuple):
    match: str
    version: int
    owner: str
    """Who created the match; if nobody did, its tournament or its own id."""
    attempts: int
    """This one included."""


class Backlog(NamedTuple):
    size: int
    oldest_seconds: float


def claim_deadlines(limit: int) -> list[Claim]:
    return _claim("deadline", heartbeat.proven().service_time, "due", limit)


def claim_turn(work: Work, served: Sequence[str]) -> Claim | None:
    """An AI turn of the owner who has waited longest. `served` lists owners, the latest served last."""
    order = "array_position(%(served)s::text[], sponsor) NULLS FIRST, cardinality(accounts) = 0, due"
    return next(iter(_claim(work, _AT_ONCE, order, 1, served)), None)


def oldest_unclaimed(work: Work, until: int) -> tuple[str, int] | None:
    rows = query(
        f"SELECT id, version FROM snapshot WHERE {_UNCLAIMED} ORDER BY due LIMIT 1",
        {"work": work, "until": until, "now": heartbeat.now(), "games": list(GAMES)},
    )
    return (rows[0][0], rows[0][1]) if rows else None


def hold_deadlines_of_absent_games() -> None:
    """Run every `HOLD_SECONDS`, this puts off enforcing a deadline for as long as nobody could move."""
    present = heartbeat.present()
    query(
        "UPDATE snapshot SET leased_until = %(hold)s + greatest("
        " leased_until, %(now)s + greatest(due - %(time)s, 0) * interval '1 millisecond')"
        " WHERE id = ANY(ARRAY(SELECT id FROM snapshot"
        "  WHERE work = 'deadline' AND game <> ALL(%(games)s) FOR UPDATE SKIP LOCKED))",
        {
            "hold": timedelta(seconds=HOLD_SECONDS),
            "now": present.at,
            "time": present.service_time,
            "games": list(GAMES),
        },
    )


def backlogs() -> dict[Work, Backlog]:
    time = heartbeat.present().service_time
    found = {}
    for work in get_args(Work):
        [(count, oldest)] = query(
            "SELECT count(*), min(due) FROM snapshot WHERE work = %s AND due <= %s AND game = ANY(%s)",
            (work, time, list(GAMES)),
        )
        found[work] = Backlog(count, (time - oldest) / 1000 if count else 0)
    return found


def _claim(work: Work, until: int, order: str, limit: int, served: Sequence[str] = ()) -> list[Claim]:
    now = heartbeat.now()
    rows = query(
        # Work that keeps failing is tried ever more seldom. A claim need not survive a crash.
        "UPDATE snapshot SET attempts = attempts + 1,"
        " leased_until = %(now)s + %(lease)s * least(attempts + 1, 30)"
        f" WHERE id = ANY(ARRAY(SELECT id FROM snapshot WHERE {_UNCLAIMED}"
        f"  ORDER BY {order} LIMIT {limit} FOR UPDATE SKIP LOCKED))"
        " RETURNING id, version, sponsor, attempts, set_config('synchronous_commit', 'off', true)",
        {
            "work": work,
            "until": until,
            "now": now,
            "lease": _LEASES[work],
            "served": list(served),
            "games": list(GAMES),
        },
    )
    return [Claim(*row[:4]) for row in rows]
