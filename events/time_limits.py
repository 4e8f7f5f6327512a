"""Stopping a call that has taken too much processor time, on whichever thread it runs.

A signal would reach only the main thread. So a watchdog thread raises an exception in the one that overran,
which Python delivers between two of its instructions, and never inside a function that is written in C.
"""

import ctypes
import os
import sys
import threading
import time
from collections.abc import Callable
from typing import TypeVar

Value = TypeVar("Value")

_TICK_SECONDS = 0.01
_WAITING_COUNTS = 0.05
"""The share at which time counts while a call does not run, so that one which sleeps for ever ends too."""


class Overrun(TimeoutError):
    pass


class _Interrupt(BaseException):
    """No `except Exception` in the call catches this."""


class _Limit:
    __slots__ = ("left", "passed", "reading", "seconds", "thread")

    def __init__(self, seconds: float) -> None:
        self.seconds = self.left = seconds
        self.thread = threading.get_ident()
        self.reading: float | None = None
        self.passed = False

    def tick(self) -> None:
        before, self.reading = self.reading, _processor_time(self.thread)
        used = 0 if before is None else self.reading - before
        # A longer step is a pause of the whole interpreter, as for collecting garbage.
        self.left -= min(max(used, _TICK_SECONDS * _WAITING_COUNTS), 3 * _TICK_SECONDS)
        if self.left <= 0:
            self.left, self.passed = self.seconds, True
            interrupt = ctypes.py_object(_Interrupt)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(self.thread), interrupt)


class _Watchdog:
    def __init__(self) -> None:
        self._reset()
        os.register_at_fork(after_in_child=self._reset)

    def _reset(self) -> None:
        self._limits: set[_Limit] = set()
        self._lock = threading.Lock()
        self._watching = False

    def add(self, limit: _Limit) -> None:
        with self._lock:
            self._limits.add(limit)
            if not self._watching:
                threading.Thread(target=self._watch, name="watchdog", daemon=True).start()
                self._watching = True

    def discard(self, limit: _Limit) -> None:
        with self._lock:
            self._limits.discard(limit)

    def _watch(self) -> None:
        """Ends after a second with nothing to watch."""
        idle = 0.0
        while True:
            time.sleep(_TICK_SECONDS)
            with self._lock:
                for limit in self._limits:
                    limit.tick()
                idle = 0 if self._limits else idle + _TICK_SECONDS
                if idle > 1:
                    self._watching = False
                    return


_watchdog = _Watchdog()


def within(seconds: float, function: Callable[..., Value], *args: object) -> Value:
    """Raises `Overrun` after so much processor time, so that a busy machine changes no result."""
    limit = _Limit(seconds)
    try:
        try:
            _watchdog.add(limit)
            return function(*args)
        finally:
            _watchdog.discard(limit)
    except _Interrupt as interrupt:
        # It may have come during the first `discard`.
        _watchdog.discard(limit)
        if not limit.passed:
            raise
        raise Overrun(f"It took over {seconds} s of processor time.") from interrupt


def _processor_time(thread: int) -> float:
    if sys.platform == "linux":
        return time.clock_gettime(time.pthread_getcpuclockid(thread))
    return time.process_time()
