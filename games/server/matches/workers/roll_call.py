"""Noticing a queue whose workers are gone or deaf, even while it has no work."""

import math
from contextlib import suppress

from celery import current_app
from kombu.exceptions import OperationalError

from events.sql import query
from games.server.matches.storage import heartbeat

TASK = "tatami.answer_roll_call"
QUEUES = ("quick", "search", "webhooks")
EVERY_SECONDS = 10.0


def call() -> None:
    # While the broker is down, the silence is the report.
    with suppress(OperationalError):
        for queue in QUEUES:
            current_app.send_task(TASK, (queue,), queue=queue)


def answer(queue: str) -> None:
    heartbeat.stamp(f"queue:{queue}", heartbeat.now())


def silences() -> dict[str, float]:
    """The seconds since each queue's last answer; infinity if it has never given one."""
    answers, now = dict(query("SELECT name, at FROM heartbeat")), heartbeat.now()
    return {
        queue: (now - at).total_seconds() if (at := answers.get(f"queue:{queue}")) else math.inf
        for queue in QUEUES
    }
