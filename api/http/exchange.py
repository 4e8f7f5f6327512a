"""One request on its way to an answer. Its view is called once."""

import io
import time
from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import unquote_to_bytes

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.core.handlers.wsgi import WSGIRequest
from django.http import HttpResponseBase
from django.urls import Resolver404, ResolverMatch, get_resolver
from rest_framework.response import Response

from api.http import bodies, outgoing, problems, proxies
from api.http.deferred import HangUp, Receive
from api.http.lanes import Sender
from games.refusal import Refusal
from server import hurry


class Exchange:
    __slots__ = ("began", "body", "environ", "hang_up", "length", "receive", "route", "sender", "unread")

    def __init__(self, scope: Mapping[str, Any], receive: Receive, hang_up: HangUp) -> None:
        self.began = time.monotonic()
        self.receive = receive
        self.hang_up = hang_up
        self.environ = environ = _environ(scope)
        self.sender = Sender(proxies.address_in(environ), environ.get("HTTP_AUTHORIZATION", ""))
        declared = environ.get("HTTP_CONTENT_LENGTH", "")
        self.length = int(declared) if declared.isdecimal() else None
        self.unread = bool(self.length) or "HTTP_TRANSFER_ENCODING" in environ
        self.body = b""
        self.route: ResolverMatch | None
        try:
            self.route = get_resolver().resolve(
                environ["PATH_INFO"].encode("latin-1").decode(errors="replace")
            )
        except Resolver404:
            self.route = None
        proxies.warn_if_undeclared(environ)

    @property
    def route_name(self) -> str:
        return (self.route and self.route.url_name) or "unknown"

    def check_host(self) -> None:
        """Probes come by whatever address the prober knows."""
        if "*" not in settings.ALLOWED_HOSTS and self.route_name not in outgoing.PROBES:
            try:
                self._request().get_host()
            except DisallowedHost:
                raise Refusal(
                    "invalid_request",
                    "The Host header is not among TATAMI_ALLOWED_HOSTS.",
                    reason="host_not_allowed",
                ) from None

    async def read_body(self, limit: int) -> None:
        """One that is declared to be too large is left unread, for the view to refuse."""
        if self.unread and (self.length or 0) <= limit:
            self.body = await bodies.read(self.receive, limit)
            self.length = len(self.body)
            self.unread = self.length > limit

    def call_view(self) -> HttpResponseBase:
        route = self.route
        assert route is not None
        return self.answer_with(lambda: route.func(self._request(), **route.kwargs))

    def call_view_in_a_hurry(self) -> HttpResponseBase:
        """Raises `TakesLong` for a request that belongs in a slower lane."""
        return hurry.hurried(self.call_view)

    def answer_with(self, view: Callable[[], HttpResponseBase]) -> HttpResponseBase:
        """The answer as it is to be sent, whatever the view raises. A game's code may call `sys.exit`."""
        try:
            response = view()
            if isinstance(response, Response):
                response.render()
        except hurry.TakesLong:
            raise
        except (Exception, SystemExit) as error:
            response = problems.explain(error, self.environ)
        outgoing.compress(response, self.environ.get("HTTP_ACCEPT_ENCODING", ""))
        return response

    def _request(self) -> WSGIRequest:
        body = {"wsgi.input": io.BytesIO(self.body), "CONTENT_LENGTH": str(self.length or 0)}
        return WSGIRequest(self.environ | body)


def _environ(scope: Mapping[str, Any]) -> dict[str, Any]:
    host, port = scope["server"]
    environ = {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "REMOTE_ADDR": scope["client"][0],
    }
    for name, value in scope["headers"]:
        # X_Forwarded_For must not pass for X-Forwarded-For.
        if b"_" not in name:
            key, text = "HTTP_" + name.decode("latin-1").upper().replace("-", "_"), value.decode("latin-1")
            environ[key] = f"{environ[key]},{text}" if key in environ else text
    environ["wsgi.url_scheme"] = proxies.scheme_in(environ) or scope["scheme"]
    environ["REQUEST_ID"] = outgoing.request_id(environ)
    return environ
