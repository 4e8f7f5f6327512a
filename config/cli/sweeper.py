"""Find due work and wake the workers for it; pair the queue; clear away what has expired."""

import argparse
import signal
import threading

import django

from config import health

SWEEP_SECONDS = 0.2


def main(argv: list[str]) -> int:
    argparse.ArgumentParser(prog="tatami sweeper", description=__doc__).parse_args(argv)
    django.setup()
    import config.celery  # noqa: F401
    from config.repeating import repeat
    from games.server.database import limit_waits
    from games.server.matches.workers import sweeping
    from games.server.schedule import all_jobs

    limit_waits(worker=True)
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())
    # Deadlines have a thread to themselves, so that no other job can make one late.
    beside = threading.Thread(target=repeat, args=(all_jobs(), stop))
    beside.start()
    sweep = sweeping.Sweep()

    def sweep_and_report() -> None:
        sweep()
        health.beat()

    repeat({sweep_and_report: SWEEP_SECONDS}, stop)
    beside.join()
    return 0
