"""The Celery tasks of matches. Each names only a queue, so it may be lost, late or doubled."""

from contextlib import suppress
from functools import cache

from celery import shared_task

from games.server.database import DATABASE_DOWN, unless_database_is_down
from games.server.matches.storage import announcements
from games.server.matches.workers import roll_call
from games.server.matches.workers.loop import Queue, Worker

_worker = cache(Worker)


@shared_task(name=announcements.TASK, ignore_result=True)
def do_due_work(queue: Queue) -> None:
    with unless_database_is_down():
        if _worker(queue).run():
            announcements.wake_worker(queue)


@shared_task(name=roll_call.TASK, ignore_result=True)
def answer_roll_call(queue: str) -> None:
    with suppress(*DATABASE_DOWN):
        roll_call.answer(queue)
