"""The one Celery task of matches. It names only a queue, so it may be lost, late or doubled."""

import logging
from functools import cache

from celery import shared_task
from django.db import InterfaceError, OperationalError

from games.server.matches.storage import announcements
from games.server.matches.workers.loop import Queue, Worker

logger = logging.getLogger(__name__)

_worker = cache(Worker)


@shared_task(name=announcements.TASK, ignore_result=True)
def do_due_work(queue: Queue) -> None:
    try:
        if _worker(queue).run():
            announcements.wake_worker(queue)
    except (OperationalError, InterfaceError) as error:
        logger.warning("The database did not answer: %s", error)
