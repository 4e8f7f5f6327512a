"""Run a Celery worker for one queue."""

import argparse
import gc
import itertools
import logging
import os
import signal
import socket
import time
import warnings
from typing import Any

import django
from celery import bootsteps
from celery.apps.worker import Worker
from celery.exceptions import SecurityWarning
from celery.worker import state
from celery.worker.consumer import Consumer
from kombu import Connection
from kombu.exceptions import OperationalError

from config import health
from config.sockets import allow_many_sockets
from events.wake_ups import QUEUES

SEARCH_NICENESS = 10
WEBHOOK_THREADS = 4
RECONNECT_SECONDS = 0.25
BEAT_SECONDS = 5

log = logging.getLogger(__name__)


class PromptConsumer(Consumer):
    def ensure_connected(self, conn: Connection) -> Connection:
        """Try often and say so once. Celery would back off to half a minute, and leave players waiting."""
        for attempt in itertools.count():
            try:
                conn.ensure_connection(max_retries=0)
            except OperationalError as error:
                if not attempt:
                    log.error("The broker does not answer; waiting for it", extra={"cause": error})
                state.maybe_shutdown()
                time.sleep(RECONNECT_SECONDS)
            else:
                break
        if attempt:
            log.info("The broker answers again")
        return conn


class SignOfLife(bootsteps.StartStopStep):
    """Beats for as long as the worker is connected to the broker."""

    requires = ("celery.worker.consumer.tasks:Tasks",)
    timer: Any = None

    def start(self, parent: Any) -> None:
        health.beat()
        self.timer = parent.timer.call_repeatedly(BEAT_SECONDS, health.beat)

    def stop(self, parent: Any) -> None:
        if self.timer:
            self.timer.cancel()


class QuietWorker(Worker):
    def install_platform_tweaks(self, worker: object) -> None:
        """Finish the task in hand and stop. Celery's own handlers write around the log's format."""
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: setattr(state, "should_stop", 0))


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="tatami worker", description=__doc__)
    parser.add_argument(
        "--queue",
        required=True,
        choices=QUEUES,
        help="quick: timeouts and the easy and medium AI; search: the hard and expert AI; "
        "webhooks: deliveries and tournaments",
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
        allow_many_sockets()
        pool, concurrency = "threads", options.concurrency or WEBHOOK_THREADS
    else:
        concurrency = options.concurrency or 1
        # Alone, a task runs in the process that received it: no hand-over, and half the memory.
        pool = "solo" if concurrency == 1 else "prefork"

    django.setup()
    from config.celery import app

    app.steps["consumer"].add(SignOfLife)
    # Running as root is a danger with pickled tasks, and ours are JSON.
    warnings.simplefilter("ignore", SecurityWarning)
    worker = QuietWorker(
        app=app,
        consumer_cls=PromptConsumer,
        hostname=f"{options.queue}-{os.getpid()}@{socket.gethostname()}",
        queues=[options.queue],
        pool_cls=pool,
        concurrency=concurrency,
        quiet=True,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
    # What is loaded by now stays for good, and the collector would pause an AI turn to walk it.
    gc.freeze()
    worker.start()
    return worker.exitcode or 0
