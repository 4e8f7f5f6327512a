"""Many requests share each database statement, though each is written as if it were alone.

A function marked `batched` is written for a list, and called with one item. Under `run_batch` each task is
a greenlet, which stops at such a call until the others have too; one call then serves them all. Anywhere
else the function is called at once, with a list of one.
"""

import threading
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, Generic, TypeVar

from greenlet import getcurrent, greenlet

from events.sql import DATABASE_DOWN, open_transactions

Item = TypeVar("Item")
Result = TypeVar("Result")


class Task(Generic[Result]):
    """A function on its way through one batch, or through several if it pauses."""

    __slots__ = ("_function", "_greenlet", "done", "error", "result")
    result: Result

    def __init__(self, function: Callable[[], Result]) -> None:
        self._function = function
        self._greenlet: greenlet | None = None
        self.done = False
        self.error: BaseException | None = None
        """What it raised. If this is set while it is paused, `pause` raises that."""

    def _step(self, value: Any, error: BaseException | None) -> Any:
        """Run on to the next batched call, and return that function and its item; or else None."""
        if self._greenlet is None:
            # A new greenlet costs more than a small request does.
            self._greenlet = _state.idle.pop() if _state.idle else _Runner(_run_tasks)
            value = self
        waits_for = self._greenlet.throw(error) if error else self._greenlet.switch(value)
        if self.done:
            _state.idle.append(self._greenlet)
        return waits_for


class _Runner(greenlet):
    pass


class _State(threading.local):
    def __init__(self) -> None:
        self.idle: list[greenlet] = []
        self.scheduler: greenlet | None = None
        self.transactions = 0


_state = _State()


def batched(function: Callable[[list[Item]], Sequence[Result]]) -> Callable[[Item], Result]:
    """`function` returns a result for each item, in order."""

    @wraps(function)
    def with_one(item: Item) -> Result:
        result: Result = _yield((function, item)) if _may_yield() else function([item])[0]
        return result

    return with_one


def in_batch() -> bool:
    """Whether a batched function is serving a batch, which must wait for no lock."""
    return getcurrent() is _state.scheduler


def pause() -> None:
    """Leave the batch, for whoever runs it to resume this task in a later one. Outside a batch, nothing."""
    if _may_yield():
        _yield(None)


def run_batch(tasks: Sequence[Task[Any]]) -> None:
    """Run each task until it is done or has paused. A paused task must be resumed on the same thread."""
    _state.scheduler, _state.transactions = getcurrent(), open_transactions()
    ready: list[tuple[Task[Any], Any, BaseException | None]] = [(task, None, task.error) for task in tasks]
    try:
        while ready:
            calls: defaultdict[Any, dict[Task[Any], Any]] = defaultdict(dict)
            for task, value, error in ready:
                if waits_for := task._step(value, error):
                    calls[waits_for[0]][task] = waits_for[1]
            ready = [
                (task, *outcome)
                for function, items in calls.items()
                for task, outcome in zip(items, _call(function, list(items.values())), strict=True)
            ]
    finally:
        _state.scheduler = None


def _call(function: Callable[[list[Any]], Sequence[Any]], items: list[Any]) -> list[tuple[Any, Any]]:
    """A result and an error for each item. One that breaks the statement fails alone."""
    try:
        return [(result, None) for result in function(items)]
    except Exception as error:
        if len(items) == 1 or isinstance(error, DATABASE_DOWN):
            return [(None, error)] * len(items)
    return [_call(function, [item])[0] for item in items]


def _run_tasks(task: Task[Any]) -> None:
    while True:
        try:
            task.result, task.error = task._function(), None
        except (Exception, SystemExit) as error:
            task.error = error
        task.done = True
        task = _yield(None)


def _yield(waits_for: Any) -> Any:
    assert _state.scheduler is not None
    return _state.scheduler.switch(waits_for)


def _may_yield() -> bool:
    # The greenlets share their thread's connection, so none may stop inside a transaction of its own.
    return isinstance(getcurrent(), _Runner) and open_transactions() == _state.transactions
