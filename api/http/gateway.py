"""From ASGI to Django. A view runs in the lane of its cost, and whatever waits does so on the event loop."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import closing, suppress
from functools import partial
from typing import Any

from django.conf import settings
from django.http import HttpResponse, HttpResponseBase

from api.http import bodies, outgoing, problems
from api.http.deferred import Deferred, HangUp, Receive, ResponseWriter, Send, Upload
from api.http.exchange import Exchange
from api.http.formats import BODY_LIMIT, FILE_LIMIT
from api.http.lanes import Lane, Sender, database_down, give_up_if_silent
from api.http.moves import MoveLane
from api.http.operation import cost_of, operation_of
from games.refusal import Refusal
from server.hurry import TakesLong
from server.matches.storage.heartbeat import health

Follow = Callable[[ResponseWriter], Awaitable[None]]


class Gateway:
    def __init__(self) -> None:
        self._files = bodies.FileRoom()
        self.moves = MoveLane()
        self._lanes = {
            "probe": Lane("probe", 1, room=32),
            "match": Lane("match", 2, room=1024),
            "stream": Lane("stream", 2, room=1024),
            "light": Lane("light", settings.TATAMI_WEB_THREADS, room=1024),
            "replay": Lane("replay", 2, room=256),
            "heavy": Lane("heavy", 2, room=64),
            "file": Lane("file", 2, room=32),
        }

    async def __call__(self, scope: Mapping[str, Any], receive: Receive, send: Send) -> None:
        with suppress(TimeoutError, ConnectionError), closing(HangUp(receive)) as hang_up:
            # In two steps, so that nothing of the request is kept while a stream is open.
            if rest := await self._begin(Exchange(scope, receive, hang_up), send):
                await _until_gone(*rest, hang_up.watch())

    async def _begin(self, exchange: Exchange, send: Send) -> tuple[ResponseWriter, Follow, str] | None:
        environ = exchange.environ
        try:
            response = await self._response(exchange)
        except Refusal as refusal:
            response = problems.explain(refusal, environ)
        outgoing.report(environ, exchange.route_name, response.status_code, time.monotonic() - exchange.began)
        writer = ResponseWriter(send, response, outgoing.common_headers(environ))
        request_id = environ["REQUEST_ID"]
        later = response.streaming or isinstance(response, Deferred)
        if later and environ["REQUEST_METHOD"] == "HEAD":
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
        exchange.check_host()
        if method == "OPTIONS":
            return HttpResponse(status=204, headers=outgoing.PREFLIGHT)
        if exchange.route is None:
            raise Refusal(
                "not_found", "There is no such route. /docs lists them all.", reason="no_such_route"
            )
        cost = cost_of(exchange.route.func, method) or "light"
        operation = operation_of(getattr(exchange.route.func, "view_class", None), method)
        if cost == "none":
            return exchange.call_view()
        if health.cut_off and cost != "probe":
            # At once, so that a proxy can try another host.
            raise database_down()
        if operation and operation.takes_a_file:
            return await self._upload(exchange)
        await exchange.read_body(BODY_LIMIT)
        if operation and cost == "move":
            return await self.moves.answer(exchange, batched=operation.batched)
        if cost in ("match", "stream"):
            with suppress(TakesLong):
                return await self._in_lane(cost, exchange, exchange.call_view_in_a_hurry)
            cost = "replay"
        lane = "file" if operation and operation.makes_a_file else cost
        return await self._in_lane(lane, exchange, exchange.call_view)

    async def _upload(self, exchange: Exchange) -> HttpResponseBase:
        """The file is read only once the view has checked the token, the limits and the length."""
        upload = await self._in_lane("light", exchange, exchange.call_view)
        if not isinstance(upload, Upload):
            return upload
        with self._files.held(exchange.sender.address, exchange.length or FILE_LIMIT * exchange.unread):
            await exchange.read_body(FILE_LIMIT)
            handle = partial(upload.handle, exchange.body)
            return await self._in_lane("file", exchange, partial(exchange.answer_with, handle))

    async def _in_lane(
        self, name: str, exchange: Exchange, view: Callable[[], HttpResponseBase]
    ) -> HttpResponseBase:
        """A request waits for as long as its client does, so a burst is served late and not refused."""
        lane, since = self._lanes[name], time.monotonic()

        def respond() -> HttpResponseBase:
            # A probe has something to say whatever has become of the database.
            if name != "probe":
                give_up_if_silent(since)
            return view()

        answer = lane.run(exchange.sender, respond)
        if lane.has_queue and not exchange.unread:
            await asyncio.wait([answer, exchange.hang_up.watch()], return_when=asyncio.FIRST_COMPLETED)
            if answer.cancel():
                raise ConnectionError
        return await answer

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


async def _until_gone(
    writer: ResponseWriter, follow: Follow, request_id: str, gone: asyncio.Future[Any]
) -> None:
    async def follow_or_explain() -> None:
        try:
            await follow(writer)
        except Exception as error:
            problem = problems.explain(error, {"REQUEST_ID": request_id})
            await (writer.write(b"", more=False) if writer.started else writer.answer_instead(problem))

    tasks = [asyncio.create_task(follow_or_explain()), gone]
    try:
        while not any(task.done() for task in tasks) and (seconds := writer.patience()) > 0:
            await asyncio.wait(tasks, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
