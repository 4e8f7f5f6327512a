"""From ASGI to Django. A view runs in the lane of its cost, and whatever waits does so on the event loop."""

import asyncio
import io
import time
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import unquote_to_bytes

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler, WSGIRequest
from django.http import HttpResponse, HttpResponseBase
from django.urls import Resolver404, ResolverMatch, get_resolver

from api.http import arrival, bodies, problems
from api.http.deferred import Deferred, Receive, ResponseWriter, Send, hung_up
from api.http.formats import BODY_LIMIT, FILE_LIMIT
from api.http.lanes import Lane, Sender, give_up_if_late
from api.http.moves import Move, MoveLane
from api.http.operation import cost_of, operation_of
from api.http.proxies import address_in
from games.refusal import Refusal

Follow = Callable[[ResponseWriter], Awaitable[None]]

PATIENCE_SECONDS = {"light": 5, "replay": 5, "heavy": 15, "file": 30}
"""How long a request may wait for a thread."""


class Exchange:
    """One request on its way to an answer."""

    __slots__ = ("arrival", "body", "environ", "length", "receive", "sender", "unread")

    def __init__(self, scope: Mapping[str, Any], receive: Receive) -> None:
        self.receive = receive
        self.environ = environ = _environ(scope)
        self.arrival = environ[arrival.KEY] = arrival.Arrival()
        self.sender = Sender(address_in(environ), environ.get("HTTP_AUTHORIZATION", ""))
        declared = environ.get("HTTP_CONTENT_LENGTH", "")
        self.length = int(declared) if declared.isdecimal() else None
        self.unread = bool(self.length) or "HTTP_TRANSFER_ENCODING" in environ
        self.body = b""

    async def read_body(self, limit: int) -> None:
        """One that is declared to be too large is left unread, for the view to refuse."""
        if self.unread and (self.length or 0) <= limit:
            self.body = await bodies.read(self.receive, limit)
            self.length = len(self.body)
            self.unread = self.length > limit


class Gateway:
    def __init__(self) -> None:
        self._django = WSGIHandler()
        self._resolve = get_resolver().resolve
        self._files = bodies.FileRoom()
        self.moves = MoveLane()
        self._lanes = {
            "probe": Lane("probe", 1, room=32),
            "light": Lane("light", settings.TATAMI_WEB_THREADS, room=512),
            "replay": Lane("replay", 2, room=256),
            "heavy": Lane("heavy", 2, room=64),
            "file": Lane("file", 2, room=32),
        }

    async def __call__(self, scope: Mapping[str, Any], receive: Receive, send: Send) -> None:
        with suppress(TimeoutError, ConnectionError):
            # In two steps, so that nothing of the request is kept while a stream is open.
            if rest := await self._begin(Exchange(scope, receive), send):
                await _until_gone(*rest)

    async def _begin(self, exchange: Exchange, send: Send) -> tuple[ResponseWriter, Follow, str] | None:
        try:
            response = await self._response(exchange)
        except Refusal as refusal:
            exchange.arrival.refusal, exchange.arrival.batch = refusal, None
            response = self._respond(exchange)
        writer, request_id = ResponseWriter(exchange.receive, send, response), response["X-Request-ID"]
        later = response.streaming or isinstance(response, Deferred)
        if later and exchange.environ["REQUEST_METHOD"] == "HEAD":
            await writer.write(b"", more=False)
        elif isinstance(response, Deferred):
            return writer, response.follow, request_id
        elif isinstance(response, HttpResponse):
            await writer.answer(response.content)
            if exchange.unread:
                await bodies.discard(exchange.receive)
        else:
            return writer, partial(self._write_chunks, exchange.sender, iter(response)), request_id
        return None

    async def _response(self, exchange: Exchange) -> HttpResponseBase:
        method = exchange.environ["REQUEST_METHOD"]
        try:
            route: ResolverMatch = self._resolve(exchange.environ["PATH_INFO"])
        except Resolver404:
            return self._respond(exchange)
        exchange.arrival.route = route.url_name
        cost = cost_of(route.func, method) or "light"
        operation = operation_of(getattr(route.func, "view_class", None), method)
        if cost == "none" or method == "OPTIONS":
            return self._respond(exchange)
        if operation and operation.takes_a_file:
            return await self._upload(exchange)
        await exchange.read_body(BODY_LIMIT)
        if operation and cost == "move":
            move = Move(
                exchange.sender,
                route.kwargs.get("id", ""),
                exchange.arrival,
                partial(self._respond, exchange),
            )
            return await self.moves.answer(move, batched=operation.batched)
        return await self._in_lane("file" if operation and operation.makes_a_file else cost, exchange)

    async def _upload(self, exchange: Exchange) -> HttpResponseBase:
        """The view runs twice: to check the token, the limits and the length, and then with the file."""
        exchange.arrival.body_unread = True
        response = await self._in_lane("light", exchange)
        exchange.arrival.body_unread = False
        if response.status_code != 100:
            return response
        with self._files.held(exchange.sender.address, exchange.length or FILE_LIMIT * exchange.unread):
            await exchange.read_body(FILE_LIMIT)
            return await self._in_lane("file", exchange)

    async def _in_lane(self, name: str, exchange: Exchange) -> HttpResponseBase:
        lane, since = self._lanes[name], time.monotonic()

        def respond() -> HttpResponseBase:
            # A probe has something to say whatever has become of the database.
            if name != "probe":
                give_up_if_late(since, PATIENCE_SECONDS[name])
            return self._respond(exchange)

        answer = lane.run(exchange.sender, respond)
        if lane.has_queue and not exchange.unread:
            gone: asyncio.Future[Any] = asyncio.create_task(hung_up(exchange.receive))
            await asyncio.wait([answer, gone], return_when=asyncio.FIRST_COMPLETED)
            gone.cancel()
            if answer.cancel():
                raise ConnectionError
        return await answer

    def _respond(self, exchange: Exchange) -> HttpResponseBase:
        body = {"wsgi.input": io.BytesIO(exchange.body), "CONTENT_LENGTH": str(exchange.length or 0)}
        return self._django.get_response(WSGIRequest(exchange.environ | body))

    async def _write_chunks(self, sender: Sender, chunks: Iterator[bytes], writer: ResponseWriter) -> None:
        """Each chunk is made only when the client has taken the last."""
        while True:
            try:
                chunk = await self._lanes["file"].run(sender, lambda: next(chunks, None))
            except Refusal:
                await asyncio.sleep(0.1)
                continue
            await writer.write(chunk or b"", more=chunk is not None)
            if chunk is None:
                return


async def _until_gone(writer: ResponseWriter, follow: Follow, request_id: str) -> None:
    async def follow_or_explain() -> None:
        try:
            await follow(writer)
        except TimeoutError:
            pass
        except Exception as error:
            problem = problems.explain(error, request_id)
            await (writer.write(b"", more=False) if writer.started else writer.answer_instead(problem))

    tasks = [asyncio.create_task(follow_or_explain()), asyncio.create_task(writer.gone())]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()


def _environ(scope: Mapping[str, Any]) -> dict[str, Any]:
    host, port = scope["server"]
    environ = {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.url_scheme": scope["scheme"],
    }
    for name, value in scope["headers"]:
        # X_Forwarded_For must not pass for X-Forwarded-For.
        if b"_" not in name:
            key, text = "HTTP_" + name.decode("latin-1").upper().replace("-", "_"), value.decode("latin-1")
            environ[key] = f"{environ[key]},{text}" if key in environ else text
    return environ
