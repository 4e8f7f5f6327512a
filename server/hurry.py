"""Players under a clock wait for some threads, so a request that turns out to take long must leave those."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import TypeVar

from games.refusal import Refusal

Value = TypeVar("Value")

_hurried = ContextVar("hurried", default=False)


class TakesLong(Refusal):
    """Whoever asked for the hurry runs the request again, from its start, on another thread."""

    def __init__(self) -> None:
        super().__init__("unavailable", "Send the request again.", retry_after=1, reason="overloaded")


def hurried(work: Callable[[], Value]) -> Value:
    """The work must be harmless to repeat."""
    token = _hurried.set(True)
    try:
        return work()
    finally:
        _hurried.reset(token)


def is_on() -> bool:
    return _hurried.get()


def give_way() -> None:
    """Call this before anything that takes long."""
    if is_on():
        raise TakesLong
