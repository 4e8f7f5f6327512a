"""Waking Celery's workers. A wake-up names only a queue, so it may be lost, late or doubled."""

from collections import Counter
from collections.abc import Iterable
from contextvars import ContextVar

from celery import current_app

from events import jobs
from events.background import BackgroundSender

TASK = "tatami.do_due_work"
QUEUES = ("quick", "search", "webhooks")
MOST_WAITING = 4
"""In a queue, however long its workers are busy or down."""

serving: ContextVar[str | None] = ContextVar("serving", default=None)
"""The queue whose work this thread is doing. It will find more of that without a wake-up."""


def wake(queue: str, workers: int = 1) -> None:
    """Returns at once, whatever has become of the broker."""
    if queue != serving.get():
        _sender.post((queue, workers))


def wake_for_due_work() -> None:
    """The sweeper calls this several times a second."""
    due: Counter[str] = Counter()
    for job, count in jobs.waiting(
        [job for job in jobs.JOBS.values() if job.queue in QUEUES], MOST_WAITING
    ).items():
        due[job.queue] += count
    for queue, count in (+due).items():
        wake(queue, min(count, MOST_WAITING))


def top_up(wanted: Iterable[tuple[str, int]]) -> None:
    """Have so many wake-ups waiting in each queue."""
    for queue, count in dict(sorted(wanted)).items():
        with current_app.producer_or_acquire() as producer:
            _, waiting, _ = producer.channel.queue_declare(queue, durable=True, auto_delete=False)
            for _ in range(count - waiting):
                current_app.send_task(TASK, (queue,), queue=queue, producer=producer)


_sender = BackgroundSender("wake-ups", top_up)
