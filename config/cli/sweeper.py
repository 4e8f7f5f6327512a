"""Put events in order and follow them; wake the workers for due work; pair the queue."""

import argparse
import signal
import threading
import time

import django

from config import health

FOLLOW_SECONDS = 0.07
WAKE_SECONDS = 0.2
CLOCK_SECONDS = 1.0


def main(argv: list[str]) -> int:
    argparse.ArgumentParser(prog="tatami sweeper", description=__doc__).parse_args(argv)
    django.setup()
    import config.celery  # noqa: F401
    from config.scheduler import repeat
    from events import followers, jobs, order, wake_ups, workers
    from events.sql import read_clock
    from server.database import limit_waits
    from server.feed.pages import Announcer
    from server.matches.storage import queue_liveness

    limit_waits(worker=True)
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())

    announce = Announcer()

    def follow() -> None:
        end = time.monotonic() + FOLLOW_SECONDS
        order.sequence()
        announce()
        while followers.advance(followers.FOLLOWERS.values()) and time.monotonic() < end:
            pass

    def wake() -> None:
        wake_ups.wake_for_due_work()
        health.beat()

    worker = workers.Worker(jobs.SWEEPER)

    def work() -> None:
        if any(jobs.waiting(worker.jobs, 1).values()):
            worker.run()

    # Waking has a thread to itself, so that nothing can make a deadline late.
    threads = [
        threading.Thread(target=repeat, args=(steps, stop))
        for steps in (
            {read_clock: CLOCK_SECONDS, wake: WAKE_SECONDS, queue_liveness.ping: queue_liveness.PING_SECONDS},
            {work: WAKE_SECONDS, **jobs.CHORES},
        )
    ]
    for thread in threads:
        thread.start()
    repeat({follow: FOLLOW_SECONDS}, stop)
    for thread in threads:
        thread.join()
    return 0
