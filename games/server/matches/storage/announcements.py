"""Telling streams and workers that a match has changed, after the commit.

Both are only wake-ups, sent from threads of their own: a broker that is down or slow cannot fail or
delay a move. Streams poll and the sweeper looks for due work, so a lost wake-up costs only time.
"""

import logging
import os
import threading
import time
from collections.abc import Callable, Collection, Hashable
from contextvars import ContextVar
from typing import Generic, NamedTuple, TypeVar

from celery import current_app

from events.sql import drop_dead_connection, query

logger = logging.getLogger(__name__)

CHANNEL = "tatami_matches"
_CHANGES_A_PAYLOAD = 40  # Postgres takes 8,000 bytes
TASK = "tatami.do_due_work"

serving: ContextVar[str | None] = ContextVar("serving", default=None)
"""The queue whose work this thread is draining. It will find more of that without a wake-up."""

Message = TypeVar("Message", bound=Hashable)


class Change(NamedTuple):
    match: str
    version: int
    accounts: tuple[str, ...]

    def line(self) -> str:
        return " ".join((self.match, str(self.version), *self.accounts))

    @classmethod
    def parse(cls, line: str) -> "Change":
        match, version, *accounts = line.split()
        return cls(match, int(version), tuple(accounts))


class _BatchSender(Generic[Message]):
    """Sends whatever has gathered while it was busy as one batch, without repeats."""

    _BACKLOG = 10_000
    # A lone message goes at once. Under load this lets a batch gather, and spares Postgres most commits.
    _PAUSE_SECONDS = 0.015

    def __init__(self, name: str, send: Callable[[list[Message]], None]) -> None:
        self._name = name
        self._send = send
        self._reset()
        os.register_at_fork(after_in_child=self._reset)

    def _reset(self) -> None:
        self._waiting: dict[Message, None] = {}
        self._changed = threading.Condition()
        self._started = False

    def post(self, message: Message) -> None:
        with self._changed:
            if len(self._waiting) < self._BACKLOG:
                self._waiting[message] = None
            if not self._started:
                threading.Thread(target=self._run, name=self._name, daemon=True).start()
                self._started = True
            self._changed.notify()

    def _run(self) -> None:
        failing = False
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting)
                batch, self._waiting = list(self._waiting), {}
            try:
                self._send(batch)
                failing = False
            except Exception as error:
                if not failing:
                    logger.warning("Could not send %s: %s", self._name, error)
                failing = True
            time.sleep(self._PAUSE_SECONDS)


def _notify(changes: list[Change]) -> None:
    drop_dead_connection()
    for start in range(0, len(changes), _CHANGES_A_PAYLOAD):
        payload = "\n".join(change.line() for change in changes[start : start + _CHANGES_A_PAYLOAD])
        query("SELECT pg_notify(%s, %s)", (CHANNEL, payload))


def _publish(queues: list[str]) -> None:
    for queue in queues:
        current_app.send_task(TASK, (queue,), queue=queue)


_notifications = _BatchSender("notifications", _notify)
_wake_ups = _BatchSender("wake-ups", _publish)


def changed(match: str, version: int, accounts: Collection[str], queue: str | None) -> None:
    if queue and queue != serving.get():
        wake_worker(queue)
    _notifications.post(Change(match, version, tuple(accounts)))


def wake_worker(queue: str) -> None:
    _wake_ups.post(queue)
