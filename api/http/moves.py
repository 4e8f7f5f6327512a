"""The moves' own lane, which the heartbeat shares.

All actions that wait are taken together. Their tokens and matches are loaded at once, each goes through
its DRF view, which decides, and one statement stores them. Only then are they answered. An action that
could not be stored that way runs again by itself, as undos and resignations do, on other threads.
"""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from typing import Any, NamedTuple

from django.http import HttpResponseBase

from api.http.arrival import Arrival
from api.http.authentication import secret_in
from api.http.lanes import FairQueue, Lane, Sender, give_up_if_late
from api.http.middleware import report
from api.http.threads import Threads
from api.operations.metrics import PLAYER_MOVES
from games.refusal import Refusal
from games.server.accounts import tokens
from games.server.database import DATABASE_DOWN, drop_dead_connection
from games.server.matches.commands.playing import Batch
from games.server.matches.storage import heartbeat

logger = logging.getLogger(__name__)

BATCH = 32
FROM_ONE_SENDER = 8
"""In a batch, so that a sender with hundreds waiting adds little to anyone else's wait."""
ROOM = 256
PATIENCE_SECONDS = 3
RETRY_SECONDS = 3
"""How long a move that got 503 still holds deadlines back, for its sender to try again."""


class Move(NamedTuple):
    sender: Sender
    match: str
    arrival: Arrival
    respond: Callable[[], HttpResponseBase]
    """Runs the request through Django."""


class MoveLane:
    def __init__(self) -> None:
        self.alone = Lane("move", 2, ROOM)
        self._thread = Threads(1, "batch")
        self._queue: FairQueue[tuple[Move, asyncio.Future[HttpResponseBase | None]]] = FairQueue(ROOM)
        self._busy = False
        self._unsettled: dict[object, datetime] = {}
        self._pulse = heartbeat.Pulse()

    async def answer(self, move: Move, *, batched: bool) -> HttpResponseBase:
        """Until this returns, no deadline that falls after the move's arrival is enforced."""
        key, hold = object(), True
        move.arrival.received = self._unsettled[key] = heartbeat.now()
        move.arrival.began = time.monotonic()
        try:
            response = await self._in_a_batch(move) if batched else None
            if response is None:
                response = await self.alone.run(move.sender, partial(_alone, move))
            hold = response.status_code == 503
            return response
        except Refusal as refusal:
            hold = refusal.code == "unavailable"
            raise
        finally:
            if hold:
                asyncio.get_running_loop().call_later(RETRY_SECONDS, self._unsettled.pop, key)
            else:
                del self._unsettled[key]

    async def beat(self) -> None:
        """By way of the event loop and of the batches' thread, so that clocks stop if either does."""
        settled = next(iter(self._unsettled.values()), heartbeat.now())

        def beat() -> None:
            drop_dead_connection()
            self._pulse.beat(settled)

        await self._thread.run(beat)

    def _in_a_batch(self, move: Move) -> asyncio.Future[HttpResponseBase | None]:
        loop = asyncio.get_running_loop()
        future: asyncio.Future[HttpResponseBase | None] = loop.create_future()
        self._queue.put(move.sender, (move, future))
        if not self._busy:
            self._busy = True
            # After the other requests that have arrived with this one.
            loop.call_soon(self._start_batch)
        return future

    def _start_batch(self) -> None:
        taken: list[tuple[Move, asyncio.Future[HttpResponseBase | None]]] = []
        counts: Counter[Sender] = Counter()
        served: set[Sender] = set()
        while len(taken) < BATCH and (turn := self._queue.take(served)):
            sender, waiting = turn
            taken.append(waiting)
            counts[sender] += 1
            if counts[sender] == FROM_ONE_SENDER:
                served.add(sender)
        self._busy = bool(taken)
        if taken:
            moves, futures = zip(*taken, strict=True)
            running = self._thread.run(partial(together, moves))
            running.add_done_callback(partial(self._finish_batch, futures))

    def _finish_batch(self, futures: tuple[asyncio.Future[Any], ...], done: asyncio.Future[Any]) -> None:
        self._start_batch()
        if (error := done.exception()) and not isinstance(error, (Refusal, *DATABASE_DOWN)):
            logger.error("A batch of moves failed; each is tried by itself", exc_info=error)
        for future, response in zip(futures, [None] * len(futures) if error else done.result(), strict=True):
            if not future.cancelled():
                future.set_result(response)


def together(moves: Sequence[Move]) -> list[HttpResponseBase | None]:
    """Load, decide, store. None in place of an answer is for a move that must run again by itself."""
    give_up_if_late(min(move.arrival.began for move in moves), PATIENCE_SECONDS)
    drop_dead_connection()
    found = tokens.find({secret_in(move.sender.authorization) for move in moves})
    batch = Batch({move.match for move in moves})
    decided = []
    for move in moves:
        move.arrival.tokens, move.arrival.batch, before = found, batch, len(batch)
        decided.append((move.respond(), before if len(batch) > before else None))
    stored = batch.store()
    PLAYER_MOVES.inc(sum(stored))
    answers = [response if place is None or stored[place] else None for response, place in decided]
    for move, response in zip(moves, answers, strict=True):
        if response is not None:
            report(move.arrival, "POST", response)
    return answers


def _alone(move: Move) -> HttpResponseBase:
    give_up_if_late(move.arrival.began, PATIENCE_SECONDS)
    move.arrival.tokens = move.arrival.batch = None
    return move.respond()
