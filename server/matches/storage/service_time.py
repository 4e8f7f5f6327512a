"""The time by which clocks run: the calendar's, less every outage.

Web processes beat several times a second. A longer silence is an outage, which is appended to a stream of
its own and puts off every deadline.
"""

import logging
from datetime import datetime, timedelta

import msgspec
from django.db import transaction

from events import clock
from events.sql import query
from events.streams import EventType, Stream
from games.record.moments import MILLISECOND, Moment
from server.matches.models import Heartbeat

logger = logging.getLogger(__name__)

SERVICE = "service"
SETTLED = "settled:"
"""Starts the name of a heartbeat that says up to when one web process has answered every move."""
SILENCE = timedelta(seconds=1)
LONGEST_HOLD = timedelta(seconds=6)
"""For so long can one process keep deadlines waiting, though it be dead or frozen."""


class Outage(msgspec.Struct):
    since: datetime
    downtime: int
    """Of this outage and all before it, in milliseconds."""


OUTAGES: Stream[Outage] = Stream("outages", EventType("outage", Outage))
BEAT_AND_DOWNTIME = f"""(SELECT at FROM heartbeat WHERE name = '{SERVICE}'), coalesce((
    SELECT (body::json ->> 'downtime')::bigint FROM event WHERE stream = '{OUTAGES.name}'
    ORDER BY version DESC LIMIT 1), 0)"""
"""Two columns for a `SELECT`, which `moment` takes."""


def now() -> datetime:
    """The time, to the millisecond that events keep."""
    exact = clock.now()
    return exact.replace(microsecond=exact.microsecond // 1000 * 1000)


def moment(asked: datetime, beat: datetime | None, downtime: int) -> Moment:
    """Now, given the last beat. An outage counts from its start, before anyone has recorded it.

    Silence is measured up to when the beat was `asked` for: a delay since is this process's own.
    """
    unrecorded = (asked - beat) // MILLISECOND if beat and asked - beat > SILENCE else 0
    return Moment(now(), downtime + unrecorded)


def as_of(present: Moment, received: datetime | None) -> Moment:
    """The moment at which a move is judged: when it was received.

    The next clock starts then too. So after a longer wait, which as a rule was an outage, it is the present.
    """
    if received and present.at - SILENCE <= received <= present.at:
        return present._replace(at=received)
    return present


def present() -> Moment:
    return moment(now(), *_last_beat())


def confirmed_until() -> Moment:
    """Up to when the service is known to have been up and to have answered every move."""
    [(beat, downtime, answered)] = query(
        f"SELECT {BEAT_AND_DOWNTIME}, min(at) FROM heartbeat WHERE starts_with(name, %s) AND at > %s",
        (SETTLED, now() - LONGEST_HOLD),
    )
    return Moment(min(filter(None, [beat, answered, now()])), downtime)


def stands_still() -> bool:
    """Whether no web process has been able to beat for a while."""
    beat, _ = _last_beat()
    return beat is not None and now() - beat > LONGEST_HOLD


def beat() -> None:
    """Let time run on, and record the outage if the last beat is too long ago."""
    at = now()
    if query(
        "UPDATE heartbeat SET at = greatest(at, %s) WHERE name = %s AND at >= %s"
        " RETURNING set_config('synchronous_commit', 'off', true)",
        (at, SERVICE, at - SILENCE),
    ):
        return
    with transaction.atomic():
        OUTAGES.lock()
        at, (last, downtime) = now(), _last_beat()
        if last and at - last > SILENCE:
            OUTAGES.append(at, Outage(last, downtime + (at - last) // MILLISECOND))
            logger.info("Clocks get back %.1f s in which the service was down", (at - last).total_seconds())
            # Those who were refused meanwhile get a moment to send their moves again.
            Heartbeat(SETTLED + "outage", at).save()
        Heartbeat(SERVICE, max(at, last or at)).save()


def _last_beat() -> tuple[datetime | None, int]:
    [(beat, downtime)] = query(f"SELECT {BEAT_AND_DOWNTIME}")
    return beat, downtime
