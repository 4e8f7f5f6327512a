"""Threads that the event loop hands work to, without the cost of an executor's futures and locks."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, TypeVar

Value = TypeVar("Value")


class Threads:
    def __init__(self, count: int, name: str) -> None:
        self._name = name
        self._unstarted = count
        self._jobs: SimpleQueue[tuple[Callable[[], Any], asyncio.Future[Any]]] = SimpleQueue()

    def run(self, job: Callable[[], Value]) -> asyncio.Future[Value]:
        if self._unstarted:
            self._unstarted -= 1
            threading.Thread(target=self._work, name=self._name, daemon=True).start()
        future: asyncio.Future[Value] = asyncio.get_running_loop().create_future()
        self._jobs.put((job, future))
        return future

    def _work(self) -> None:
        while True:
            _do(*self._jobs.get())


def _do(job: Callable[[], Any], future: asyncio.Future[Any]) -> None:
    settle: Callable[[Any], None]
    try:
        settle, outcome = future.set_result, job()
    except Exception as error:
        settle, outcome = future.set_exception, error
    except SystemExit:
        # An installed game may call `sys.exit`, which must end neither this thread nor the event loop.
        settle, outcome = future.set_exception, RuntimeError("A job called sys.exit.")

    def hand_back() -> None:
        if not future.cancelled():
            settle(outcome)

    # The loop may have closed meanwhile.
    with suppress(RuntimeError):
        future.get_loop().call_soon_threadsafe(hand_back)
