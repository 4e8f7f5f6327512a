"""A follower is told of each event once, in order. Its position is stored in the transaction of its work.

An event that its handler fails on is put aside as a job and tried again, so it holds up no other.
"""

import logging
import time
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass

from django.db import transaction

from events import jobs, order, store
from events.models import Progress
from events.order import Backlog, Recorded
from events.sql import query
from events.time_limits import within

logger = logging.getLogger(__name__)

FOLLOWERS: dict[str, "Follower"] = {}
RETRY = jobs.Job("retry", jobs.SWEEPER, lease_seconds=2)
CATCH_UP_SECONDS = 1.0
_BEHIND = """
SELECT name, position FROM follower WHERE name = ANY(%s) AND position < (SELECT max(last) FROM event_order)"""
_PAGE = 1000
_TURN_SECONDS = 0.1
_UNREADABLE_MILLISECONDS = 600_000


class Unreadable(Exception):
    """This installation cannot fold the stream. Another may, so the work waits and nothing is logged."""


@dataclass(frozen=True, eq=False)
class Follower:
    """Making one registers it. One with a new name starts at the first event ever stored."""

    name: str
    """Its position is stored under this, so it must never change."""
    prefix: str
    """Of the streams that it follows."""
    types: Collection[str]
    handle: Callable[[Recorded], None]
    _: KW_ONLY
    narrow: Callable[[Sequence[Recorded]], Iterable[Recorded]] = iter
    """Picks, from a page of events at once, those that need handling."""
    unfollowed: Callable[[], Iterable[str]] = tuple
    """For `rebuild`: the ids of streams whose last event has not had its effect."""

    def __post_init__(self) -> None:
        FOLLOWERS[self.name] = self

    def backlog(self) -> Backlog:
        return order.backlog(_positions([self]).get(self.name, 0))


def advance(followers: Collection[Follower]) -> bool:
    """Take each a little further, unless another process is doing so. Returns whether any moved."""
    names = [follower.name for follower in followers]
    if not query(_BEHIND, (names,)):
        return False
    with transaction.atomic():
        # A turn takes locks in the order of events. This makes it give way before a deadlock is declared.
        query("SELECT set_config('lock_timeout', '500ms', true)")
        found = query(f"{_BEHIND} FOR UPDATE SKIP LOCKED", (names,))
        level: defaultdict[int, list[Follower]] = defaultdict(list)
        for name, position in found:
            level[position].append(FOLLOWERS[name])
        for position, group in level.items():
            query(
                "UPDATE follower SET position = %s WHERE name = ANY(%s)",
                (_take_turn(group, order.read(position, _PAGE)), [each.name for each in group]),
            )
    return bool(found)


def enrol() -> None:
    """Give each new follower its row. Every `migrate` does this."""
    Progress.objects.bulk_create(map(Progress, FOLLOWERS), ignore_conflicts=True)


def catch_up(followers: Collection[Follower], seconds: float) -> None:
    """Return once they have handled all that was committed before the call, or after so long."""
    if not followers:
        return
    end, marker = time.monotonic() + seconds, order.last_marker()
    while marker and order.sequence() and order.has_markers(marker) and time.monotonic() < end:
        time.sleep(0.005)
    head = order.head()
    while min(_positions(followers).values(), default=head) < head and time.monotonic() < end:
        if not advance(followers):
            time.sleep(0.005)


def finish_backlog() -> None:
    """Have every follower handle all that it can now, what was put aside included."""
    catch_up(FOLLOWERS.values(), float("inf"))
    while claim := RETRY.claim():
        RETRY.attempt(claim)


def refollow(follower: Follower, *, check: bool) -> Iterator[str]:
    """Yields a sentence for each stream that the follower has missed and, unless `check`, handles it."""
    if not (suspects := set(follower.unfollowed())):
        return
    catch_up([follower], float("inf"))
    for stream in sorted(follower.prefix + each for each in suspects.intersection(follower.unfollowed())):
        if version := store.last_version(stream):
            yield f"Stream {stream}: the follower `{follower.name}` has missed its last event."
            if not check:
                _handle_again(follower, stream, version)


@RETRY.handler
def _retry(claim: jobs.Claim) -> int | None:
    name, stream, version = claim.id.split()
    try:
        if name in FOLLOWERS:
            _handle_again(FOLLOWERS[name], stream, int(version))
    except Unreadable:
        return jobs.milliseconds() + _UNREADABLE_MILLISECONDS
    return None


@transaction.atomic
def _handle_again(follower: Follower, stream: str, version: int) -> None:
    """Out of order, and so with no position, but never at the same time as the follower's other work."""
    query("SELECT 1 FROM follower WHERE name = %s FOR UPDATE", (follower.name,))
    [event] = store.read(stream, version - 1, version)
    for each in follower.narrow([Recorded(0, stream, version, event.type, event.at)]):
        follower.handle(each)


def _positions(followers: Collection[Follower]) -> dict[str, int]:
    names = [follower.name for follower in followers]
    return dict(query("SELECT name, position FROM follower WHERE name = ANY(%s)", (names,)))


def _take_turn(followers: Sequence[Follower], page: Sequence[Recorded]) -> int:
    """Returns the position reached."""
    wanted: defaultdict[Recorded, list[Follower]] = defaultdict(list)
    for follower in followers:
        events = [
            each for each in page if each.type in follower.types and each.stream.startswith(follower.prefix)
        ]
        for event in follower.narrow(events) if events else ():
            wanted[event].append(follower)
    end = time.monotonic() + _TURN_SECONDS
    for event in sorted(wanted):
        for follower in wanted[event]:
            _handle(follower, event)
        if time.monotonic() > end:
            return event.position
    return page[-1].position


def _handle(follower: Follower, event: Recorded) -> None:
    try:
        with transaction.atomic():
            within(jobs.CPU_SECONDS, follower.handle, event)
    except jobs.FAULTS as fault:
        if not isinstance(fault, Unreadable):
            where = {"stream": event.stream, "version": event.version}
            logger.exception("The follower `%s` failed, and will be told again", follower.name, extra=where)
        RETRY.schedule(f"{follower.name} {event.stream} {event.version}")
