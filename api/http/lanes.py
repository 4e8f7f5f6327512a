"""Where requests wait for a thread: a bounded queue for each cost, in which callers take turns."""

import asyncio
import time
from collections import Counter, deque
from collections.abc import Callable, Container
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from api.http.threads import Threads
from api.operations.metrics import LANE_WAIT
from games.refusal import Refusal
from server.database import drop_dead_connection, last_errors

Item = TypeVar("Item")
Value = TypeVar("Value")


class Sender(NamedTuple):
    """Who a request says that it is from. Inventing tokens wins no turns from another address."""

    address: str
    authorization: str


def overloaded() -> Refusal:
    return Refusal(
        "unavailable",
        "The server has too much to do. Send the request again.",
        retry_after=1,
        reason="overloaded",
    )


def too_many() -> Refusal:
    detail = "Too many of your requests are waiting. Send fewer at once, and this one again."
    return Refusal("rate_limited", detail, retry_after=1, reason="too_many_at_once")


def give_up_if_silent(since: float) -> None:
    """Refuse a request that has waited behind one that Postgres left unanswered."""
    if last_errors.silence > since:
        raise database_down()


def database_down() -> Refusal:
    detail = "The database does not answer. Send the request again."
    return Refusal("unavailable", detail, retry_after=1, reason="database_down")


class FairQueue(Generic[Item]):
    """Addresses take turns, and so do the tokens of each address."""

    def __init__(self, room: int) -> None:
        """`room` is for one sender. An address has four times as much, and the whole queue sixteen."""
        self._room = room
        self._waiting: dict[str, dict[Sender, deque[Item]]] = {}
        self._by_address: Counter[str] = Counter()
        self._size = 0

    def __len__(self) -> int:
        return self._size

    def put(self, sender: Sender, item: Item) -> None:
        own = len(self._waiting.get(sender.address, {}).get(sender, ()))
        # Half of what an address or the queue holds is kept for senders that have nothing waiting.
        share = self._room if own else 2 * self._room
        if own >= self._room or self._by_address[sender.address] >= 2 * share:
            raise too_many()
        if self._size >= 8 * share:
            raise overloaded()
        self._waiting.setdefault(sender.address, {}).setdefault(sender, deque()).append(item)
        self._by_address[sender.address] += 1
        self._size += 1

    def take(self, passed_over: Container[Sender] = ()) -> tuple[Sender, Item] | None:
        turns = (sender for senders in self._waiting.values() for sender in senders)
        sender = next((each for each in turns if each not in passed_over), None)
        if sender is None:
            return None
        item = self._waiting[sender.address][sender][0]
        self.discard(sender, item)
        return sender, item

    def discard(self, sender: Sender, item: Item) -> None:
        """Take an item out, if it still waits. Its sender and address go to the back."""
        if item not in self._waiting.get(sender.address, {}).get(sender, ()):
            return
        senders = self._waiting.pop(sender.address)
        items = senders.pop(sender)
        items.remove(item)
        self._size -= 1
        self._by_address[sender.address] -= 1
        if items:
            senders[sender] = items
        if senders:
            self._waiting[sender.address] = senders
        else:
            del self._by_address[sender.address]


class Lane:
    """Some threads, of which no sender has more than half, and the queue before them."""

    def __init__(self, name: str, threads: int, room: int) -> None:
        self.size = threads
        self._waits = LANE_WAIT.labels(name)
        self._threads = Threads(threads, name)
        self._queue: FairQueue[tuple[Callable[[], Any], asyncio.Future[Any], float]] = FairQueue(room)
        self._running: list[Sender] = []

    @property
    def has_queue(self) -> bool:
        return bool(self._queue)

    def run(self, sender: Sender, job: Callable[[], Value]) -> asyncio.Future[Value]:
        """Raises `Refusal` if there is no room. A job whose future is cancelled while it waits is dropped."""
        future: asyncio.Future[Value] = asyncio.get_running_loop().create_future()
        waiting = job, future, time.monotonic()
        self._queue.put(sender, waiting)
        self._start_next()
        if self._queue:
            future.add_done_callback(lambda _: self._queue.discard(sender, waiting))
        return future

    def _start_next(self) -> None:
        while len(self._running) < self.size and (turn := self._queue.take(self._at_their_share())):
            sender, (job, future, since) = turn
            if not future.cancelled():
                self._waits.observe(time.monotonic() - since)
                self._running.append(sender)
                running = self._threads.run(partial(on_a_live_connection, job))
                running.add_done_callback(partial(self._finish, sender, future))

    def _at_their_share(self) -> list[Sender]:
        return [sender for sender in self._running if self._running.count(sender) >= self.size // 2]

    def _finish(self, sender: Sender, future: asyncio.Future[Any], done: asyncio.Future[Any]) -> None:
        self._running.remove(sender)
        self._start_next()
        error = done.exception()
        if future.cancelled():
            return
        if error:
            future.set_exception(error)
        else:
            future.set_result(done.result())


def on_a_live_connection(job: Callable[[], Value]) -> Value:
    drop_dead_connection()
    return job()
