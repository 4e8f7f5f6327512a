"""Noticing outages, so that nobody's clock runs while they cannot move.

Web processes beat several times a second. A longer silence is an outage, which is appended to a
stream of its own and added to the downtime by which every deadline is put off.

Each also says up to when it has answered all the moves that it has received. No later deadline is enforced.
"""

import logging
import secrets
import time
from datetime import UTC, datetime, timedelta

import msgspec
from django.db import transaction

from events import store
from events.connections import troubles
from events.sql import query
from events.streams import EventType, Stream
from games.record.moments import MILLISECOND, Moment
from games.server.matches.models import Heartbeat

logger = logging.getLogger(__name__)

SERVICE = "service"
WORKER = "worker"
FULL_DISK = "full disk"
"""While there is a row of this name, no process beats."""
_SETTLED = "settled:"
BEAT_SECONDS = 0.2
SILENCE = timedelta(seconds=1)
WORKER_SILENCE = timedelta(seconds=15)
LONGEST_HOLD = timedelta(seconds=6)
"""For so long can one process keep deadlines waiting, though it be dead or frozen."""
_PROOF_SECONDS = 1
_ROOM_TO_RESUME = 1024 * 1024


class Outage(msgspec.Struct):
    since: datetime
    downtime: int
    """Of this outage and all before it, in milliseconds."""


OUTAGES: Stream[Outage] = Stream("outages", EventType("outage", Outage))


def now() -> datetime:
    """The time, to the millisecond that events keep."""
    exact = datetime.now(UTC)
    return exact.replace(microsecond=exact.microsecond // 1000 * 1000)


def moment(asked: datetime, beat: datetime | None, downtime: int | None) -> Moment:
    """Now, given the heartbeat's row. An outage counts from its start, before anyone has recorded it.

    Silence is measured up to when the row was `asked` for: a delay since is this process's own.
    """
    unrecorded = (asked - beat) // MILLISECOND if beat and asked - beat > SILENCE else 0
    return Moment(now(), (downtime or 0) + unrecorded)


def as_of(present: Moment, received: datetime | None) -> Moment:
    """The moment at which a move is judged: when it was received.

    The next clock starts then too. So after a longer wait, which as a rule was an outage, it is the present.
    """
    return present._replace(at=received) if received and present.at - received <= SILENCE else present


def present() -> Moment:
    return moment(now(), *_last_beat())


def proven() -> Moment:
    """Up to when the service is known to have been up and to have answered every move."""
    beat, downtime = _last_beat()
    [(settled,)] = query(
        "SELECT min(at) FROM heartbeat WHERE starts_with(name, %s) AND at > %s",
        (_SETTLED, now() - LONGEST_HOLD),
    )
    return Moment(min(filter(None, [beat, settled, now()])), downtime)


class Pulse:
    """One web process's part. It beats only while an event could be written."""

    def __init__(self) -> None:
        self._id = secrets.token_hex(8)
        self._next_proof = 0.0
        self._full_disk_reported = troubles.full_disk

    def beat(self, settled: datetime) -> None:
        """`settled` is when the oldest move that still waits here was received, or now."""
        if (met := troubles.full_disk) > self._full_disk_reported:
            stamp(FULL_DISK, now())
            self._full_disk_reported = met
        stamp(_SETTLED + self._id, max(settled, now() - LONGEST_HOLD + SILENCE))
        full = disk_is_full()
        if time.monotonic() >= self._next_proof:
            self._prove(full)
        elif full:
            return
        beat()

    def _prove(self, after_full_disk: bool) -> None:
        """Write an event and take it back. A small one may fit where no move does, so resuming takes more."""
        if after_full_disk:
            self._next_proof = time.monotonic() + _PROOF_SECONDS
        body = secrets.token_hex(_ROOM_TO_RESUME // 2) if after_full_disk else ""
        with transaction.atomic():
            store.append(f"proof:{self._id}", [store.Stored(1, "proof", 1, now(), f'"{body}"')])
            transaction.set_rollback(True)
        self._next_proof = time.monotonic() + _PROOF_SECONDS
        query(
            "DELETE FROM heartbeat WHERE (name = %s AND %s) OR (starts_with(name, %s) AND at < %s)",
            (FULL_DISK, after_full_disk, _SETTLED, now() - LONGEST_HOLD),
        )


def disk_is_full() -> bool:
    return bool(query("SELECT 1 FROM heartbeat WHERE name = %s", (FULL_DISK,)))


def clocks_stand() -> bool:
    """Whether no web process has been able to beat for a while."""
    beat, _ = _last_beat()
    return beat is not None and now() - beat > LONGEST_HOLD


def beat() -> None:
    at = now()
    if query(
        "UPDATE heartbeat SET at = greatest(at, %s) WHERE name = %s AND at >= %s"
        " RETURNING set_config('synchronous_commit', 'off', true)",
        (at, SERVICE, at - SILENCE),
    ):
        return
    with transaction.atomic():
        OUTAGES.lock()
        at = now()
        row, _ = Heartbeat.objects.get_or_create(
            name=SERVICE, defaults={"at": at, "downtime": recorded_downtime}
        )
        if at - row.at > SILENCE:
            row.downtime += (at - row.at) // MILLISECOND
            OUTAGES.append(at, Outage(row.at, row.downtime))
            logger.info("Clocks get back %.1f s in which the service was down", (at - row.at).total_seconds())
            row.at = at
            row.save()
            # Those who were refused meanwhile get a moment to send their moves again.
            Heartbeat.objects.update_or_create({"at": at}, name=_SETTLED + "outage")


def recorded_downtime() -> int:
    last = OUTAGES.last()
    return last.body.downtime if last else 0


def worker_answers() -> None:
    stamp(WORKER, now())


def worker_is_up() -> bool:
    return Heartbeat.objects.filter(name=WORKER, at__gte=now() - WORKER_SILENCE).exists()


def stamp(name: str, at: datetime) -> None:
    query(
        "INSERT INTO heartbeat (name, at) VALUES (%s, %s) ON CONFLICT (name) DO UPDATE SET at = excluded.at"
        " RETURNING set_config('synchronous_commit', 'off', true)",
        (name, at),
    )


def _last_beat() -> tuple[datetime | None, int]:
    rows = query("SELECT at, downtime FROM heartbeat WHERE name = %s", (SERVICE,))
    return (rows[0][0], rows[0][1]) if rows else (None, 0)
