"""Answers that a view begins in its thread and the event loop finishes."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from django.http import HttpResponse, HttpResponseBase

from api.http import compression

Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Send = Callable[[dict[str, Any]], Awaitable[None]]
Headers = list[tuple[bytes, bytes]]

STALLED_SECONDS = 30
"""A client that takes no bytes for this long is given up."""


class HangUp:
    """Waits for one client to go, with one task for the whole request.

    After a cancelled `receive`, Granian may tell the next that a client has gone who is still there.
    """

    __slots__ = ("_receive", "_task")

    def __init__(self, receive: Receive) -> None:
        self._receive = receive
        self._task: asyncio.Task[None] | None = None

    def watch(self) -> asyncio.Future[Any]:
        """Call it only once the request's body has been read."""
        self._task = self._task or asyncio.create_task(self._wait())
        return self._task

    def close(self) -> None:
        if self._task:
            self._task.cancel()

    async def _wait(self) -> None:
        while (await self._receive())["type"] != "http.disconnect":
            pass


class ResponseWriter:
    """The way to one client."""

    __slots__ = ("_accepted", "_common", "_gzip", "_headers", "_send", "_sending", "_status", "started")

    def __init__(self, send: Send, response: HttpResponseBase, common: Headers) -> None:
        self._common = common
        self._send = send
        self._status = response.status_code
        self._headers = {"Cache-Control": "no-store", **dict(response.items())}
        self._accepted = response.accept_encoding if isinstance(response, Deferred) else ""
        self._gzip: compression.GzipStream | None = None
        self._sending: float | None = None
        self.started = False

    async def answer(self, body: bytes) -> None:
        if len(body) >= compression.SMALLEST and (coding := compression.choose(self._accepted)):
            body, self._headers["Content-Encoding"] = compression.compress(body, coding), coding
        if self._status in (204, 304):
            self._headers.pop("Content-Type", None)
        else:
            self._headers["Content-Length"] = str(len(body))
        await self._start()
        await self._send({"type": "http.response.body", "body": body})

    async def answer_instead(self, response: HttpResponse) -> None:
        """Answer with another status and body, keeping the headers that every answer has."""
        self._status = response.status_code
        self._headers.update(response.items())
        await self.answer(response.content)

    async def write(self, chunk: bytes, *, more: bool = True) -> None:
        if not self.started:
            if more and compression.choose(self._accepted, ("gzip",)):
                self._gzip, self._headers["Content-Encoding"] = compression.GzipStream(), "gzip"
            await self._start()
        if self._gzip:
            chunk = self._gzip.pack(chunk, last=not more)
        self._sending = time.monotonic()
        await self._send({"type": "http.response.body", "body": chunk, "more_body": more})
        self._sending = None

    def patience(self) -> float:
        """The seconds before the client can count as stalled. Asking costs less than timing each write."""
        return STALLED_SECONDS - (0 if self._sending is None else time.monotonic() - self._sending)

    async def _start(self) -> None:
        self.started = True
        headers = [(name.lower().encode(), value.encode("latin-1")) for name, value in self._headers.items()]
        headers += self._common
        self._headers, self._common = {}, []
        await self._send({"type": "http.response.start", "status": self._status, "headers": headers})


class Deferred(HttpResponse):
    """An answer whose body comes later, from `follow`."""

    def __init__(self, follow: Callable[[ResponseWriter], Awaitable[None]], content_type: str) -> None:
        super().__init__(content_type=content_type, headers={"X-Accel-Buffering": "no"})
        self.follow = follow
        self.accept_encoding = ""


class Upload(HttpResponse):
    """Says that the caller may send their file. The answer is what `handle` makes of that."""

    def __init__(self, handle: Callable[[bytes], HttpResponseBase]) -> None:
        super().__init__()
        self.handle = handle
