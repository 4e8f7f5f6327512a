"""The moves' own lane, which the heartbeat shares.

The actions that wait are run as one batch: see `events.batching`.
Undos and resignations run on other threads, and so does a move over which its game's rules take long.
"""

import asyncio
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from itertools import count
from typing import Any, TypeAlias

from django.http import HttpResponseBase

from api.http.exchange import Exchange
from api.http.lanes import FairQueue, Lane, Sender, give_up_if_silent, overloaded
from api.http.threads import Threads
from games.refusal import Refusal
from server.database import DATABASE_DOWN, Task, drop_dead_connection, run_batch
from server.hurry import TakesLong
from server.matches.storage import heartbeat, service_time

BATCH = 32
FROM_ONE_SENDER = 8
"""In a batch, so that a sender with hundreds waiting adds little to anyone else's wait."""
ROOM = 256
PATIENCE_SECONDS = 3
RETRY_SECONDS = 3
"""How long a move that got 503 still holds deadlines back, for its sender to try again."""
RECEIVED = "tatami.received"
"""In a move's `META`, when its last byte came."""
_PAUSE_SECONDS = 0.01
"""After a move has found its match locked. Each further pause is longer by as much."""

_Waiting: TypeAlias = tuple[Task[HttpResponseBase], asyncio.Future[None]]


class MoveLane:
    def __init__(self) -> None:
        self._unbatched = Lane("move", 2, ROOM)
        self._slow = Lane("slow move", 2, ROOM)
        self._thread = Threads(1, "batch")
        self._queue: FairQueue[_Waiting] = FairQueue(ROOM)
        self._busy = False
        self._unanswered: dict[object, datetime] = {}
        self._pulse = heartbeat.Pulse()

    async def answer(self, exchange: Exchange, *, batched: bool) -> HttpResponseBase:
        """Until this returns, no deadline that falls after the move's arrival is enforced."""
        key, hold, since = object(), True, time.monotonic()
        exchange.environ[RECEIVED] = self._unanswered[key] = service_time.now()

        def respond(view: Callable[[], HttpResponseBase] = exchange.call_view_in_a_hurry) -> HttpResponseBase:
            give_up_if_silent(since)
            if time.monotonic() - since > PATIENCE_SECONDS:
                raise overloaded()
            return view()

        try:
            try:
                if batched:
                    response = await self._run_batched(exchange.sender, Task(respond))
                else:
                    response = await self._unbatched.run(exchange.sender, respond)
            except TakesLong:
                response = await self._slow.run(exchange.sender, partial(respond, exchange.call_view))
            hold = response.status_code == 503
            return response
        except Refusal as refusal:
            hold = refusal.code == "unavailable"
            raise
        finally:
            if hold:
                asyncio.get_running_loop().call_later(RETRY_SECONDS, self._unanswered.pop, key)
            else:
                del self._unanswered[key]

    async def beat(self) -> None:
        """By way of the event loop and of the batches' thread, so that clocks stop if either does."""
        answered = next(iter(self._unanswered.values()), service_time.now())

        def beat() -> None:
            drop_dead_connection()
            self._pulse.beat(answered)

        await self._thread.run(beat)

    async def stop_beating(self) -> None:
        with suppress(*DATABASE_DOWN):
            await self._thread.run(self._pulse.stop)

    async def _run_batched(self, sender: Sender, task: Task[HttpResponseBase]) -> HttpResponseBase:
        await self._join_a_batch(sender, task)
        pauses = count(1)
        while not task.done:
            await asyncio.sleep(_PAUSE_SECONDS * next(pauses))
            try:
                await self._join_a_batch(sender, task)
            except Refusal as no_room:
                task.error = no_room
                await self._thread.run(partial(run_batch, [task]))
        if task.error:
            raise task.error
        return task.result

    def _join_a_batch(self, sender: Sender, task: Task[HttpResponseBase]) -> asyncio.Future[None]:
        loop = asyncio.get_running_loop()
        future: asyncio.Future[None] = loop.create_future()
        self._queue.put(sender, (task, future))
        if not self._busy:
            self._busy = True
            # After the other requests that have arrived with this one.
            loop.call_soon(self._start_batch)
        return future

    def _start_batch(self) -> None:
        taken: list[_Waiting] = []
        counts: Counter[Sender] = Counter()
        served: set[Sender] = set()
        while len(taken) < BATCH and (turn := self._queue.take(served)):
            sender, waiting = turn
            taken.append(waiting)
            counts[sender] += 1
            if counts[sender] == FROM_ONE_SENDER:
                served.add(sender)
        self._busy = bool(taken)

        def run() -> None:
            drop_dead_connection()
            run_batch([task for task, _ in taken])

        if taken:
            self._thread.run(run).add_done_callback(partial(self._finish_batch, taken))

    def _finish_batch(self, taken: list[_Waiting], done: asyncio.Future[Any]) -> None:
        self._start_batch()
        error = done.exception()
        for _, future in taken:
            if not future.cancelled():
                future.set_exception(error) if error else future.set_result(None)
