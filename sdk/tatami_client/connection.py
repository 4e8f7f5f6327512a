"""Requests and streams that outlast a bad network, a rate limit or a restart of the server."""

import json
import logging
import random
import socket
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

import httpx

from tatami_client.addresses import server_of, url_of
from tatami_client.errors import TatamiError, error_from

logger = logging.getLogger("tatami_client")

# Longer than the longest long poll, and than several of a stream's keep-alive comments.
_TIMEOUT = httpx.Timeout(70, connect=5)
_REQUEST_TIMEOUT = httpx.Timeout(15, connect=5)
_NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout)
_PASSING = {429, 500, 502, 503, 504}
_QUIET_SECONDS = 15


class Connection:
    def __init__(
        self, url: str, token: str | None, patience: float | None, transport: httpx.BaseTransport | None
    ) -> None:
        self._server = server_of(url)
        self._http = httpx.Client(
            headers={"Authorization": f"Bearer {token.strip()}"} if token else {},
            transport=transport,
        )
        self._patience = patience
        self._closed = threading.Event()
        self._quiet_until = 0.0
        self._sockets: set[socket.socket] = set()

    def request(
        self,
        method: str,
        path: str,
        body: Any = None,
        *,
        repeatable: bool,
        query: Mapping[str, Any] | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> Any:
        """The answer's content. A request that is not `repeatable` is sent again only if it had no effect."""
        url = url_of(self._server, path, query or {})
        content: dict[str, Any] = {"content": body} if isinstance(body, bytes | str) else {"json": body}
        timeout = _TIMEOUT if url.path.endswith(("/wait", "/stream")) else _REQUEST_TIMEOUT
        pauses = self._pauses()
        while not self._closed.is_set():
            try:
                request = self._http.build_request(method, url, headers=headers, timeout=timeout, **content)
                response = self._http.send(request, stream=True)
                if response.is_success:
                    return self._content(response)
                response.read()
            except httpx.TransportError as failure:
                if not (repeatable or isinstance(failure, _NEVER_SENT)):
                    raise self._unreachable(failure) from failure
                pauses.wait(self._unreachable(failure))
                continue
            if response.status_code not in (_PASSING if repeatable else {429}):
                raise error_from(response)
            pauses.wait(error_from(response), response)
        raise TatamiError("unreachable", "The client has been closed.")

    def stream(self, path: str, query: Callable[[], Mapping[str, Any]] = dict) -> Iterator[tuple[str, Any]]:
        """Each server-sent event's name and JSON, over one connection after another, until closed."""
        pauses = self._pauses()
        while not self._closed.is_set():
            refusal, error = None, TatamiError("unreachable", "The server ended the stream.")
            try:
                url = url_of(self._server, path, query())
                with self._http.stream("GET", url, timeout=_TIMEOUT) as response:
                    if response.is_success:
                        for event in self._listen(response):
                            pauses = self._pauses()
                            yield event
                    else:
                        response.read()
                        refusal, error = response, error_from(response)
            except httpx.TransportError as failure:
                error = self._unreachable(failure)
            # Streams that a bad network cut count against the quota until the server notices.
            if refusal and refusal.status_code not in _PASSING and error.code != "quota_exceeded":
                raise error
            pauses.wait(error, refusal)

    @property
    def closed(self) -> bool:
        return self._closed.is_set()

    def close(self) -> None:
        self._closed.set()
        # Closing alone would not wake a thread that is reading a stream.
        for open_socket in list(self._sockets):
            with suppress(OSError):
                open_socket.shutdown(socket.SHUT_RDWR)
        self._http.close()

    def _content(self, response: httpx.Response) -> Any:
        """JSON as its value, text as a string, and lines or server-sent events as an iterator."""
        kind = response.headers.get("Content-Type", "").partition(";")[0]
        if kind == "text/event-stream":
            return self._until_it_ends(response, self._listen(response))
        if kind == "application/x-ndjson":
            return self._until_it_ends(response, _documents(response.iter_bytes()))
        response.read()
        # A page that the API did not make, such as a proxy's, has no request id.
        if kind.startswith("text/") and "X-Request-ID" in response.headers:
            return response.text
        return _json_of(response)

    def _until_it_ends(self, response: httpx.Response, items: Iterator[Any]) -> Iterator[Any]:
        try:
            yield from items
        except httpx.TransportError as failure:
            raise self._unreachable(failure) from failure
        finally:
            response.close()

    def _listen(self, response: httpx.Response) -> Iterator[tuple[str, Any]]:
        network = response.extensions.get("network_stream")
        sockets = {network.get_extra_info("socket")} if network else set()
        self._sockets |= sockets
        try:
            yield from read_events(response.iter_bytes())
        finally:
            self._sockets -= sockets

    def _pauses(self) -> "_Pauses":
        return _Pauses(self._patience, self._closed, self._report)

    def _report(self, error: TatamiError) -> None:
        # An outage fails every request in flight, again and again.
        if time.monotonic() >= self._quiet_until:
            self._quiet_until = time.monotonic() + _QUIET_SECONDS
            logger.warning("%s Trying again.", error.detail)

    def _unreachable(self, failure: httpx.TransportError) -> TatamiError:
        where = self._server.netloc.decode()
        return TatamiError("unreachable", f"No answer from {where} ({failure or type(failure).__name__}).")


class _Pauses:
    """The waits between the attempts of one request: growing, scattered, and no shorter than asked."""

    def __init__(
        self, patience: float | None, closed: threading.Event, report: Callable[[TatamiError], None]
    ) -> None:
        self._patience = patience
        self._report = report
        self._closed = closed
        self._first_failure: float | None = None
        self._step = 0.1

    def wait(self, error: TatamiError, response: httpx.Response | None = None) -> None:
        """Wait for the next attempt, or raise `error` if patience would run out first."""
        if self._closed.is_set():
            return
        asked = response.headers.get("Retry-After", "") if response else ""
        seconds = (int(asked) if asked.isdecimal() else 0) + self._step * random.uniform(0.5, 1)
        if self._first_failure is None:
            self._first_failure = time.monotonic()
        if self._patience is not None and time.monotonic() + seconds > self._first_failure + self._patience:
            raise error
        self._report(error)
        # A low ceiling, because clocks run again as soon as the server is back.
        self._step = min(self._step * 2, 2)
        self._closed.wait(seconds)


def read_events(chunks: Iterable[bytes]) -> Iterator[tuple[str, Any]]:
    """Parse server-sent events. An event that the connection cut short is dropped."""
    name = "message"
    data: list[bytes] = []
    for line in _lines(chunks):
        field, colon, value = line.rstrip(b"\r").partition(b":")
        if field == b"event":
            name = value.strip().decode()
        elif field == b"data":
            data.append(value)
        elif not field and not colon:
            if data:
                yield name, json.loads(b"\n".join(data).strip() or b"null")
            name, data = "message", []


def _documents(chunks: Iterable[bytes]) -> Iterator[Any]:
    for document in map(json.loads, _lines(chunks)):
        # A server that fails part way ends with a problem.
        if "code" in document and "detail" in document:
            raise TatamiError(document["code"], document["detail"], document.get("status"), document)
        yield document


def _lines(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Split as bytes: httpx's `iter_lines` also breaks at U+2028, which a JSON string may hold."""
    rest = b""
    for chunk in chunks:
        *lines, rest = (rest + chunk).split(b"\n")
        yield from lines


def _json_of(response: httpx.Response) -> Any:
    try:
        return response.json() if response.content else None
    except ValueError:
        raise error_from(response) from None
