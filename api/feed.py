"""Everything public that happens on the server, in one order, for ever."""

import asyncio
import time
from contextlib import nullcontext, suppress
from functools import partial
from typing import Annotated, Literal, NamedTuple

import msgspec
from django.http import HttpResponse
from msgspec import Meta, Struct
from rest_framework.request import Request

from api.http.deferred import Deferred, ResponseWriter
from api.http.endpoint import Endpoint
from api.http.inputs import Input
from api.http.operation import Media, Operation
from api.http.pages import with_query
from api.http.routes import Route
from api.streams import following
from api.streams.hub import HUB
from api.streams.reads import shared
from api.streams.views import EVENTS, Ping, client_of
from api.streams.watchers import Client, Watcher
from games.catalog import GAMES, game_named
from server.database import DATABASE_DOWN
from server.feed import pages
from server.feed.entries import FeedEntry
from server.feed.pages import TOPIC, Cursor

_STREAMED_AT_ONCE = 200
_catching_up = asyncio.Semaphore()
"""Those who are behind take turns on one of the streams' threads, and leave the other to live play."""


class FeedPage(Struct):
    """Part of the feed. `cursor` is where to resume, and `next` is null once there is no more for now."""

    results: list[FeedEntry]
    cursor: str
    next: str | None


class FeedMessage(Struct):
    """One server-sent event. `data` is a `FeedEntry` as JSON, and `id` its cursor."""

    event: Literal["entry"]
    data: str
    id: str


class FeedPlace(Input, frozen=True):
    after: (
        Annotated[str, Meta(description="A `cursor`, or `latest`. By default, the feed's beginning.")] | None
    ) = None
    game: (
        Annotated[
            str,
            Meta(description="Leave out other games' entries.", extra_json_schema={"enum": list(GAMES)}),
        ]
        | None
    ) = None

    def __post_init__(self) -> None:
        if self.game is not None:
            game_named(self.game)

    def start(self) -> Cursor:
        if self.after == "latest":
            return pages.latest()
        return pages.START if self.after is None else pages.parse(self.after, "after")


class FeedStreamQuery(FeedPlace, frozen=True):
    ping: Ping = False


class FeedQuery(FeedPlace, frozen=True):
    limit: Annotated[int, Meta(ge=1, le=1000, description="The most entries on a page.")] = 100
    wait: Annotated[float, Meta(ge=0, le=60, description="The most seconds to wait for an entry.")] = 0


class Feed(Endpoint):
    @Operation("readFeed", {200: FeedPage}, query=FeedQuery, cost="replay")
    def get(self, request: Request, query: FeedQuery) -> HttpResponse:
        """Read the feed from a cursor.

        A page may be short or empty while `next` is set. A cursor from a history that this server
        does not have is refused with `cursor_lost`.
        """
        page = pages.read(query.start(), query.limit, query.game)
        if not page.more and len(page.entries) < (1 if query.wait else query.limit):
            pages.catch_up()
            rest = pages.read(page.cursor, query.limit - len(page.entries), query.game)
            page = rest._replace(entries=page.entries + rest.entries)
        url = with_query(request, after="CURSOR")
        if page.entries or page.more or not query.wait:
            return HttpResponse(_body(page, url), "application/json")
        wait = partial(_wait, client=client_of(request), page=page, query=query, url=url)
        return Deferred(wait, "application/json")


class FeedStream(Endpoint):
    @Operation(
        "streamFeed",
        {200: Media(EVENTS, "`entry` with each `FeedEntry`.", FeedMessage)},
        query=FeedStreamQuery,
        headers={"Last-Event-ID": "The cursor of the last entry that you have. It overrides `after`."},
        cost="light",
    )
    def get(self, request: Request, query: FeedStreamQuery) -> HttpResponse:
        """Follow the feed as server-sent events."""
        last = request.META.get("HTTP_LAST_EVENT_ID")
        after = pages.parse(last, "Last-Event-ID") if last else query.start()
        # A lost cursor is refused here, while the answer can still have a status.
        pages.require(after)
        return Deferred(
            partial(_follow, client=client_of(request), after=after, game=query.game, ping=query.ping), EVENTS
        )


def _body(page: pages.Page, url: str) -> bytes:
    following_page = url.replace("after=CURSOR", f"after={page.cursor}") if page.more else None
    return msgspec.json.encode(FeedPage(page.entries, str(page.cursor), following_page))


async def _wait(writer: ResponseWriter, client: Client, page: pages.Page, query: FeedQuery, url: str) -> None:
    end = time.monotonic() + query.wait
    with HUB.watching(Watcher(client, TOPIC)) as watcher:
        while True:
            page = await shared(pages.read, page.cursor, query.limit, query.game)
            watcher.seen[TOPIC] = page.cursor.position
            left = end - time.monotonic()
            if page.entries or page.more or left <= 0 or not await watcher.changes(left):
                break
    await writer.answer(_body(page, url))


class _Frames(NamedTuple):
    data: bytes
    cursor: Cursor
    more: bool


def _frames(after: Cursor, game: str | None) -> _Frames:
    entries, cursor, more = pages.read(after, _STREAMED_AT_ONCE, game)
    frames = (following.frame(b"entry", msgspec.json.encode(entry), entry.cursor) for entry in entries)
    return _Frames(b"".join(frames), cursor, more)


async def _follow(
    writer: ResponseWriter, client: Client, after: Cursor, game: str | None, ping: bool
) -> None:
    behind, written = True, time.monotonic()
    with HUB.watching(Watcher(client, TOPIC)) as watcher:
        await writer.write(following.RETRY)
        while not watcher.closed:
            data, was_behind, behind = b"", behind, False
            # If the database is down, the hub's poll tells of the change again once it is back.
            with suppress(*DATABASE_DOWN):
                async with _catching_up if was_behind else nullcontext():
                    data, after, behind = await shared(_frames, after, game)
                watcher.seen[TOPIC] = after.position
            if data or time.monotonic() - written >= following.QUIET_SECONDS:
                await writer.write(data or following.sign_of_life(ping))
                written = time.monotonic()
            if not behind:
                await watcher.changes(written + following.QUIET_SECONDS - time.monotonic())
    await writer.write(b"", more=False)


ROUTES = [Route("/feed", Feed), Route("/feed/stream", FeedStream)]
