"""Find due work and wake the workers for it; pair the queue; clear away what has expired."""

import argparse
import signal
import threading

import django

from config import health

SWEEP_SECONDS = 0.2
PAIRING_SECONDS = 1.0
TIDYING_SECONDS = 300.0


def main(argv: list[str]) -> int:
    argparse.ArgumentParser(prog="tatami sweeper", description=__doc__).parse_args(argv)
    django.setup()
    import config.celery  # noqa: F401
    from config.repeating import repeat
    from games.accounts import housekeeping
    from games.matches import idempotency, leaving, sweeping
    from games.queue import pairing
    from games.webhooks import outbox, tasks

    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())
    tidying = (idempotency.forget_expired, outbox.prune, lambda: housekeeping.sweep(leaving.in_matches))
    others = {pairing.sweep: PAIRING_SECONDS, tasks.wake_if_due: SWEEP_SECONDS}
    # Deadlines have a thread to themselves, so that no other chore can make one late.
    beside = threading.Thread(target=repeat, args=(others | dict.fromkeys(tidying, TIDYING_SECONDS), stop))
    beside.start()
    sweep = sweeping.Sweep()

    def sweep_and_report() -> None:
        sweep()
        health.beat()

    repeat({sweep_and_report: SWEEP_SECONDS}, stop)
    beside.join()
    return 0
