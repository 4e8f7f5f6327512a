"""Run a Celery worker for one queue."""

import argparse
import os
import socket

import django

from config.broker import QUEUES

SEARCH_NICENESS = 10
WEBHOOK_THREADS = 8


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="tatami worker", description=__doc__)
    parser.add_argument(
        "--queue",
        required=True,
        choices=QUEUES,
        help="quick: timeouts and the easy and medium AI; search: the hard AI; webhooks: deliveries",
    )
    parser.add_argument(
        "--concurrency",
        type=int,
        metavar="N",
        help=f"tasks at once (default: 1 process, or {WEBHOOK_THREADS} threads for webhooks)",
    )
    options = parser.parse_args(argv)
    if options.concurrency is not None and options.concurrency < 1:
        parser.error("--concurrency must be 1 or more")

    if options.queue == "search":
        # A long think must not hold up a request or a timeout on the same cores.
        os.nice(SEARCH_NICENESS)
    if options.queue == "webhooks":
        pool, concurrency = "threads", options.concurrency or WEBHOOK_THREADS
    else:
        concurrency = options.concurrency or 1
        # Alone, a task runs in the process that received it: no hand-over, and half the memory.
        pool = "solo" if concurrency == 1 else "prefork"

    django.setup()
    from config.celery import app

    worker = app.Worker(
        hostname=f"{options.queue}-{os.getpid()}@{socket.gethostname()}",
        queues=[options.queue],
        pool_cls=pool,
        concurrency=concurrency,
        quiet=True,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
    worker.start()
    return worker.exitcode or 0
