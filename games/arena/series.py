"""A series' games, played on several cores and reported in order."""

import gc
import os
import signal
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import cycle
from multiprocessing import get_context
from multiprocessing.connection import Connection
from threading import Thread

from games.arena.playing import GameReport, Series, Table
from games.engine.errors import Invalid

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)

_SAFE_PATH = "PYTHONSAFEPATH"


class WorkerDied(Exception):
    """A process that plays games was killed, or the game's own code raised in it."""


def play_series(series: Series, numbers: Sequence[int], jobs: int) -> Generator[GameReport, None, None]:
    """Closing the generator ends every process. Raises `Invalid` for a bot that cannot be started."""
    jobs = min(jobs, len(numbers))
    with ExitStack() as stack:
        if jobs == 1:
            yield from map(stack.enter_context(closing(Table(series))).play, numbers)
            return
        workers = [stack.enter_context(_worker(series, numbers[job::jobs])) for job in range(jobs)]
        # In order, since a test that took the quickest games first would favour whoever wins those.
        for number, worker in zip(numbers, cycle(workers)):
            try:
                report = worker.recv()
            except EOFError:
                raise WorkerDied(f"The process that played game {number} died.") from None
            if isinstance(report, Invalid):
                raise report
            yield report


@contextmanager
def _worker(series: Series, numbers: Sequence[int]) -> Iterator[Connection]:
    """A process that sends the report of each game, and ends when the connection does."""
    context, safe_path = get_context("spawn"), os.environ.get(_SAFE_PATH)
    ours, theirs = context.Pipe()
    process = context.Process(target=_work, args=(series, numbers, theirs, safe_path), daemon=True)
    # It would otherwise look in the working directory for the modules that start it.
    _set_safe_path("1")
    try:
        process.start()
    finally:
        _set_safe_path(safe_path)
        theirs.close()
    try:
        yield ours
    finally:
        ours.close()
        process.join()


def _work(series: Series, numbers: Sequence[int], parent: Connection, safe_path: str | None) -> None:
    """Only its parent ends it. Its collector skips loaded code, as a server's does."""
    for stop in STOP_SIGNALS:
        signal.signal(stop, signal.SIG_IGN)
    _set_safe_path(safe_path)
    with closing(Table(series)) as table, suppress(ConnectionError):
        Thread(target=_end_with, args=(parent,), daemon=True).start()
        gc.freeze()
        try:
            for number in numbers:
                parent.send(table.play(number))
        except Invalid as fault:
            parent.send(fault)


def _end_with(parent: Connection) -> None:
    """The parent sends nothing, so the wait is over when it hangs up or dies."""
    parent.poll(None)
    os._exit(0)


def _set_safe_path(value: str | None) -> None:
    if value is None:
        os.environ.pop(_SAFE_PATH, None)
    else:
        os.environ[_SAFE_PATH] = value
