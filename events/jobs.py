"""A job is a kind of due work: what is due, how to claim it fairly, and how to do one.

Postgres lists what is due. A worker claims one item under a lease, during which others leave it alone. If
the worker fails or dies, the lease runs out and the item is tried again, each time after a longer one. So
a handler may run twice, late, or beside a rival, and must be harmless then.
"""

import logging
from collections.abc import Callable, Collection, Sequence
from contextlib import nullcontext
from dataclasses import KW_ONLY, dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple, TypeAlias, TypeVar

from django.db import transaction

from events import clock
from events.order import Backlog
from events.sql import DATABASE_DOWN, hold_lock, query
from events.time_limits import within

logger = logging.getLogger(__name__)

JOBS: dict[str, "Job"] = {}
CHORES: dict[Callable[[], object], float] = {}
"""What the sweeper does again and again, with the seconds between. They share a thread, so each is brief."""
SWEEPER = "sweeper"
"""The queue of jobs so brief that the sweeper does them itself."""
SELDOM = 300.0
CPU_SECONDS = 30
FAULTS = (Exception, SystemExit)
"""What a handler may raise. An installed game's code may call `sys.exit`."""

_LONGEST_BACK_OFF = 30
"""In leases."""

Chore = TypeVar("Chore", bound=Callable[[], object])


class Claim(NamedTuple):
    id: str
    version: int
    owner: str
    due: int
    attempts: int
    """This one included."""
    leased_until: datetime


Handler: TypeAlias = Callable[[Claim], int | None]
"""Does one item. It returns when that is next due, or None if it is done with."""


def milliseconds(at: datetime | None = None) -> int:
    """A time, by default now, on the clock of most jobs."""
    return ((at or clock.now()) - datetime.fromtimestamp(0, UTC)) // timedelta(milliseconds=1)


@dataclass(eq=False)
class Job:
    """Making one registers it."""

    name: str
    queue: str
    _: KW_ONLY
    lease_seconds: float = 10
    urgent: bool = False
    """Whether it goes before its queue's other jobs, and by `order` alone. In those, owners take turns."""
    detached: bool = False
    """Whether its handler mostly waits for another host: see `events.detached`."""
    per_owner: int | None = None
    """The most that one owner may have under way at once."""
    clock: Callable[[], int] = milliseconds
    at_once: bool = False
    """Whether its items are due whatever the clock says. `due` then tells only how long each has waited."""
    table: str = "job"
    """Any other has the same columns, and is kept by whoever writes its rows."""
    only: Callable[[], tuple[str, Sequence[Any]]] = lambda: ("true", ())
    """A further condition on that table's rows, with its parameters."""
    order: str = "due"
    handle: Handler = field(init=False)

    def __post_init__(self) -> None:
        JOBS[self.name] = self

    def handler(self, handle: Handler) -> Handler:
        self.handle = handle
        return handle

    def schedule(self, id: str, owner: str = "", due: int | None = None) -> None:
        """Have an item done, by default now. One that waits already is only brought forward."""
        query(
            "INSERT INTO job (work, id, owner, due) VALUES (%s, %s, %s, %s) ON CONFLICT (work, id) DO UPDATE"
            " SET version = job.version + 1, owner = excluded.owner, due = least(job.due, excluded.due)",
            (self.name, id, owner, self.clock() if due is None else due),
        )

    def claim(self, served: Sequence[str] = (), per_owner: int | None = None) -> Claim | None:
        """An item of the owner who has had least. `served` lists those who have had any, the least first."""
        claimable, parameters = self.claimable(per_owner)
        served = () if self.urgent else served
        with transaction.atomic() if self.per_owner else nullcontext():
            if self.per_owner:
                # One claim at a time, or two could each count the other's place as free.
                hold_lock(f"claims of {self.queue}")
            rows = query(
                f"UPDATE {self.table} SET attempts = attempts + 1,"
                f" leased_until = %s + %s * least(attempts + 1, {_LONGEST_BACK_OFF})"
                f" WHERE work = %s AND id = (SELECT id {claimable}"
                f"  ORDER BY array_position(%s::text[], owner) NULLS FIRST, {self.order}"
                "  LIMIT 1 FOR UPDATE SKIP LOCKED)"
                # A claim need not survive a crash.
                f" RETURNING {', '.join(Claim._fields)}, set_config('synchronous_commit', 'off', true)",
                [
                    clock.now(),
                    timedelta(seconds=self.lease_seconds),
                    self.name,
                    *parameters,
                    list(served),
                ],
            )
        return Claim(*rows[0][:-1]) if rows else None

    def attempt(self, claim: Claim) -> None:
        try:
            again = within(CPU_SECONDS, self.handle, claim)
        except DATABASE_DOWN:
            raise
        except FAULTS:
            logger.exception("The job `%s` failed, and will be tried again", self.name)
        else:
            if self.table == "job":
                self._release(claim, again)

    def claimable(self, per_owner: int | None = None) -> tuple[str, list[Any]]:
        """SQL from `FROM` on, and its parameters."""
        now, (only, parameters) = clock.now(), self.only()
        rows = (
            f"FROM {self.table} WHERE {only} AND work = %s AND due <= %s"
            " AND (leased_until IS NULL OR leased_until <= %s)"
        )
        values = [*parameters, self.name, 2**62 if self.at_once else self.clock(), now]
        if not self.per_owner:
            return rows, values
        busy = (
            "SELECT owner FROM job WHERE leased_until > %s AND work = %s GROUP BY owner HAVING count(*) >= %s"
        )
        return f"{rows} AND owner NOT IN ({busy})", [*values, now, self.name, per_owner or self.per_owner]

    def backlog(self) -> Backlog:
        now, (only, parameters) = self.clock(), self.only()
        [(size, oldest)] = query(
            f"SELECT count(*), min(due) FROM {self.table} WHERE {only} AND work = %s AND due <= %s",
            [*parameters, self.name, now],
        )
        return Backlog(size, (now - oldest) / 1000 if size else 0)

    def _release(self, claim: Claim, again: int | None) -> None:
        """If the item was scheduled again while it was being done, it stays due."""
        ours = "work = %(work)s AND id = %(id)s AND leased_until = %(leased_until)s"
        values = {"work": self.name, "again": again, **claim._asdict()}
        if again is None and query(
            f"DELETE FROM job WHERE {ours} AND version = %(version)s RETURNING 1", values
        ):
            return
        query(
            "UPDATE job SET leased_until = NULL, attempts = 0,"
            f" due = CASE WHEN version = %(version)s THEN %(again)s::bigint ELSE due END WHERE {ours}",
            values,
        )


def every(seconds: float) -> Callable[[Chore], Chore]:
    def register(chore: Chore) -> Chore:
        CHORES[chore] = seconds
        return chore

    return register


def waiting(jobs: Collection[Job], most: int) -> dict[Job, int]:
    """How many items of each could be claimed now, counting up to `most`."""
    parts = [job.claimable() for job in jobs]
    counts = ", ".join(f"(SELECT count(*) FROM (SELECT {rows} LIMIT {most}) found)" for rows, _ in parts)
    [found] = query(f"SELECT {counts}", [value for _, values in parts for value in values])
    return dict(zip(jobs, found, strict=True))


def disown(owners: Collection[str]) -> None:
    """The owners' items stay, as nobody's."""
    query("UPDATE job SET owner = '' WHERE owner = ANY(%s)", (list(owners),))
