"""Sending from a thread of its own, so that a receiver which is down or slow cannot delay a move."""

import logging
import os
import threading
import time
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

logger = logging.getLogger(__name__)

Message = TypeVar("Message", bound=Hashable)


class BackgroundSender(Generic[Message]):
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
