"""Noticing outages, so that nobody's clock runs while they cannot move.

Web processes beat several times a second. A longer silence is an outage, which is appended to a
stream of its own and added to the downtime by which every deadline is put off.
"""

import logging
from datetime import UTC, datetime, timedelta

import msgspec
from django.db import transaction

from events.sql import query
from events.streams import EventType, Stream
from games.record.moments import MILLISECOND, Moment
from games.server.matches.models import Heartbeat

logger = logging.getLogger(__name__)

SERVICE = "service"
WORKER = "worker"
BEAT_SECONDS = 0.2
SILENCE = timedelta(seconds=1)
WORKER_SILENCE = timedelta(seconds=15)


class Outage(msgspec.Struct):
    since: datetime
    downtime: int
    """Of this outage and all before it, in milliseconds."""


OUTAGES: Stream[Outage] = Stream("outages", EventType("outage", Outage))


def now() -> datetime:
    """The time, to the millisecond that events keep."""
    time = datetime.now(UTC)
    return time.replace(microsecond=time.microsecond // 1000 * 1000)


def moment(asked: datetime, beat: datetime | None, downtime: int | None) -> Moment:
    """Now, given the heartbeat's row. An outage counts from its start, before anyone has recorded it.

    Silence is measured up to when the row was `asked` for: a delay since is this process's own.
    """
    unrecorded = (asked - beat) // MILLISECOND if beat and asked - beat > SILENCE else 0
    return Moment(now(), (downtime or 0) + unrecorded)


def present() -> Moment:
    return moment(now(), *_last_beat())


def proven() -> Moment:
    """The latest moment at which the service is known to have been up. No later deadline is enforced."""
    beat, downtime = _last_beat()
    return Moment(min(beat or now(), now()), downtime)


def beat() -> None:
    time = now()
    if query(
        "UPDATE heartbeat SET at = greatest(at, %s) WHERE name = %s AND at >= %s"
        " RETURNING set_config('synchronous_commit', 'off', true)",
        (time, SERVICE, time - SILENCE),
    ):
        return
    with transaction.atomic():
        OUTAGES.lock()
        time = now()
        row, _ = Heartbeat.objects.get_or_create(
            name=SERVICE, defaults={"at": time, "downtime": recorded_downtime}
        )
        if time - row.at > SILENCE:
            row.downtime += (time - row.at) // MILLISECOND
            OUTAGES.append(time, Outage(row.at, row.downtime))
            logger.info(
                "Clocks get back %.1f s in which the service was down", (time - row.at).total_seconds()
            )
            row.at = time
            row.save()


def recorded_downtime() -> int:
    last = OUTAGES.last()
    return last.body.downtime if last else 0


def worker_answers() -> None:
    query(
        "INSERT INTO heartbeat (name, at) VALUES (%s, %s) ON CONFLICT (name) DO UPDATE SET at = excluded.at"
        " RETURNING set_config('synchronous_commit', 'off', true)",
        (WORKER, now()),
    )


def worker_is_up() -> bool:
    return Heartbeat.objects.filter(name=WORKER, at__gte=now() - WORKER_SILENCE).exists()


def _last_beat() -> tuple[datetime | None, int]:
    rows = query("SELECT at, downtime FROM heartbeat WHERE name = %s", (SERVICE,))
    return (rows[0][0], rows[0][1]) if rows else (None, 0)
