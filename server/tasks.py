"""The one Celery task: a wake-up, on which a worker does whatever Postgres lists as due in its queue."""

import logging
from functools import cache

from celery import shared_task

from events import wake_ups
from events.sql import DATABASE_DOWN
from events.workers import Worker
from server.matches.storage import queue_liveness
from server.matches.workers import counters

logger = logging.getLogger(__name__)

_worker = cache(Worker)


@shared_task(name=wake_ups.TASK)
def do_due_work(queue: str) -> None:
    token = wake_ups.serving.set(queue)
    try:
        queue_liveness.report(queue)
        more = _worker(queue).run()
        counters.flush()
    except DATABASE_DOWN as error:
        # The work stays due, and the sweeper sends another wake-up.
        logger.warning("The database did not answer: %s", error)
        return
    finally:
        wake_ups.serving.reset(token)
    if more:
        wake_ups.wake(queue)
