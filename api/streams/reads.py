"""Reading the database for waiting clients, in threads that requests do not need."""

import asyncio
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, ParamSpec, TypeVar

from api.http.lanes import on_a_live_connection
from api.http.threads import Threads
from games.refusal import Refusal
from server.matches.reads import feed
from server.matches.reads.feed import FeedRequest, Update

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")

_play_threads = Threads(2, "play")
_threads = Threads(2, "feed")
_gathering: dict[str, list[tuple[FeedRequest, asyncio.Future[Update]]]] = {}
_sharing: dict[Hashable, asyncio.Task[Any]] = {}


def for_play(
    function: Callable[Arguments, Value], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> asyncio.Future[Value]:
    """For what tells a player of their turn, which must not wait behind chat, tournaments or the feed."""
    return _play_threads.run(partial(on_a_live_connection, partial(function, *args, **kwargs)))


def in_thread(
    function: Callable[Arguments, Value], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> asyncio.Future[Value]:
    return _threads.run(partial(on_a_live_connection, partial(function, *args, **kwargs)))


async def shared(function: Callable[..., Value], *args: Hashable, gather_seconds: float = 0) -> Value:
    """As `in_thread`, but all who ask the same before it has begun are served by one call."""
    key = (function, args)

    async def gather_and_call() -> Value:
        await asyncio.sleep(gather_seconds)
        del _sharing[key]
        return await in_thread(function, *args)

    if key not in _sharing:
        _sharing[key] = asyncio.create_task(gather_and_call())
    answer: Value = await asyncio.shield(_sharing[key])
    return answer


def read(match: str, want: FeedRequest) -> asyncio.Future[Update]:
    """The match as it is now. Everyone whom one change woke is served by one read."""
    loop = asyncio.get_running_loop()
    if match not in _gathering:
        _gathering[match] = []
        loop.call_soon(_dispatch, match)
    future: asyncio.Future[Update] = loop.create_future()
    _gathering[match].append((want, future))
    return future


def _dispatch(match: str) -> None:
    wants, futures = zip(*_gathering.pop(match), strict=True)
    for_play(feed.updates, match, wants).add_done_callback(partial(_hand_out, futures))


def _hand_out(
    futures: tuple[asyncio.Future[Update], ...], done: asyncio.Future[list[Update | Refusal]]
) -> None:
    failure = done.exception()
    for future, answer in zip(futures, [failure] * len(futures) if failure else done.result(), strict=True):
        if future.cancelled():
            continue
        if isinstance(answer, BaseException):
            future.set_exception(answer)
        else:
            future.set_result(answer)
