"""The Celery tasks of matches. Each names only a queue, so it may be lost, late or doubled."""

import logging
from contextlib import suppress
from functools import cache

from celery import shared_task
from django.db import InterfaceError, OperationalError

from games.server.matches.storage import announcements
from games.server.matches.workers import roll_call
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


@shared_task(name=roll_call.TASK, ignore_result=True)
def answer_roll_call(queue: str) -> None:
    with suppress(OperationalError, InterfaceError):
        roll_call.answer(queue)
