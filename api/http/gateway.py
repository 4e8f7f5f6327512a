"""From ASGI to Django. Views run in a few threads, and whatever waits does so on the event loop."""

import asyncio
import io
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import unquote_to_bytes

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler, WSGIRequest
from django.http import HttpResponse, HttpResponseBase
from django.urls import Resolver404, resolve

from api.http import problems
from api.http.deferred import STALLED_SECONDS, Deferred, Receive, ResponseWriter, Send
from api.http.formats import FILE_LIMIT
from api.http.operation import operation_of
from api.http.threads import Threads

_SLOW_THREADS = 3


class Gateway:
    def __init__(self) -> None:
        self._django = WSGIHandler()
        self._threads = Threads(settings.TATAMI_WEB_THREADS, "view")
        # Apart from the others, so that no number of logins or downloads can leave a move without a thread.
        self._slow_threads = Threads(_SLOW_THREADS, "slow")

    async def __call__(self, scope: Mapping[str, Any], receive: Receive, send: Send) -> None:
        with suppress(TimeoutError, ConnectionError):
            # In two steps, so that nothing of the request is kept while a stream is open.
            if rest := await self._begin(scope, receive, send):
                await _until_gone(*rest)

    async def _begin(
        self, scope: Mapping[str, Any], receive: Receive, send: Send
    ) -> tuple[ResponseWriter, Callable[[ResponseWriter], Awaitable[None]], str] | None:
        environ = _environ(scope, await _body(receive))
        threads = self._slow_threads if _is_heavy(environ) else self._threads
        response = await threads.run(lambda: self._respond(environ))
        writer = ResponseWriter(receive, send, response)
        if scope["method"] == "HEAD" and (response.streaming or isinstance(response, Deferred)):
            await writer.write(b"", more=False)
        elif isinstance(response, Deferred):
            return writer, response.follow, environ["REQUEST_ID"]
        elif isinstance(response, HttpResponse):
            await writer.answer(response.content)
        else:
            chunks: Iterator[bytes] = iter(response)
            return writer, lambda writer: self._write_chunks(chunks, writer), environ["REQUEST_ID"]
        return None

    def _respond(self, environ: dict[str, Any]) -> HttpResponseBase:
        return self._django.get_response(WSGIRequest(environ))

    async def _write_chunks(self, chunks: Iterator[bytes], writer: ResponseWriter) -> None:
        """Each chunk is made only when the client has taken the last."""
        while (chunk := await self._slow_threads.run(lambda: next(chunks, None))) is not None:
            await writer.write(chunk)
        await writer.write(b"", more=False)


def _is_heavy(environ: Mapping[str, Any]) -> bool:
    try:
        view = resolve(environ["PATH_INFO"]).func
    except Resolver404:
        return False
    operation = operation_of(getattr(view, "view_class", None), environ["REQUEST_METHOD"])
    return operation is not None and operation.cost == "heavy"


async def _until_gone(
    writer: ResponseWriter, follow: Callable[[ResponseWriter], Awaitable[None]], request_id: str
) -> None:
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


async def _body(receive: Receive) -> bytes:
    """The body, or enough of it to show that it is too large."""
    body = bytearray()
    while len(body) <= FILE_LIMIT:
        async with asyncio.timeout(STALLED_SECONDS):
            message = await receive()
        if message["type"] == "http.disconnect":
            raise ConnectionError
        body += message.get("body", b"")
        if not message.get("more_body"):
            break
    return bytes(body)


def _environ(scope: Mapping[str, Any], body: bytes) -> dict[str, Any]:
    host, port = scope["server"]
    environ = {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "REMOTE_ADDR": scope["client"][0],
        "CONTENT_LENGTH": str(len(body)),
        "wsgi.input": io.BytesIO(body),
        "wsgi.url_scheme": scope["scheme"],
    }
    for name, value in scope["headers"]:
        # X_Forwarded_For must not pass for X-Forwarded-For.
        if b"_" not in name:
            key, text = "HTTP_" + name.decode("latin-1").upper().replace("-", "_"), value.decode("latin-1")
            environ[key] = f"{environ[key]},{text}" if key in environ else text
    return environ
