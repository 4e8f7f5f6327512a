"""What goes around every answer: a request id, CORS, compression, a log line and a measurement."""

import logging
import random
import re
import time
from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse

from api.http import compression, problems, proxies
from api.http.arrival import Arrival, arrival_of
from api.http.deferred import Deferred
from api.operations.metrics import observe_request
from games.refusal import Refusal

logger = logging.getLogger("api.requests")

_REQUEST_ID = re.compile(r"[A-Za-z0-9_-]{8,64}")
_PROBES = ("/healthz", "/readyz", "/metrics")
_EXPOSED = "ETag, Idempotent-Replayed, Location, RateLimit, RateLimit-Policy, Retry-After, X-Request-ID"
_PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, POST, PATCH, DELETE",
    "Access-Control-Allow-Headers": "Authorization, Cache-Control, Content-Type, Idempotency-Key, "
    "If-None-Match, Last-Event-ID, X-Request-ID",
    "Access-Control-Max-Age": "86400",
}

View = Callable[[HttpRequest], HttpResponseBase]


def envelope(view: View) -> View:
    def answer(request: HttpRequest) -> HttpResponseBase:
        arrival = arrival_of(request)
        offered = request.META.get("HTTP_X_REQUEST_ID", "")
        request_id = offered if _REQUEST_ID.fullmatch(offered) else random.randbytes(8).hex()
        request.META["REQUEST_ID"] = request_id
        proxies.warn_if_undeclared(request.META)
        response: HttpResponseBase
        if refusal := _foreign_host(request) or arrival.refusal:
            response = problems.explain(proxies.advised(refusal, request.META), request_id)
        elif request.method == "OPTIONS":
            response = HttpResponse(status=204, headers=_PREFLIGHT)
        else:
            response = view(request)
        response["X-Request-ID"] = request_id
        response.setdefault("Cache-Control", "no-store")
        # Django would log each error a second time, with its URL.
        response._has_been_logged = True  # type: ignore[attr-defined]
        _allow_origin(request, response)
        _compress(request, response)
        if request.resolver_match:
            arrival.route = request.resolver_match.url_name
        # Neither a move that has yet to be stored nor a request for the body is the last word.
        if arrival.batch is None and response.status_code != 100:
            report(arrival, str(request.method), response)
        return response

    return answer


def report(arrival: Arrival, method: str, response: HttpResponseBase) -> None:
    # The route's pattern, never the URL: ids of unlisted matches, tickets and invites are secrets.
    route, status, seconds = (
        arrival.route or "unknown",
        response.status_code,
        time.monotonic() - arrival.began,
    )
    method = method if method in ("GET", "HEAD", "POST", "PATCH", "DELETE") else "OTHER"
    observe_request(method, route, status, seconds)
    extra = {"request_id": response["X-Request-ID"], "ms": round(seconds * 1000, 1)}
    logger.log(logging.DEBUG if route in _PROBES else logging.INFO, f"{method} {route} {status}", extra=extra)


def _foreign_host(request: HttpRequest) -> Refusal | None:
    """Probes come by whatever address the prober knows."""
    if "*" in settings.ALLOWED_HOSTS or request.path.removesuffix("/") in _PROBES:
        return None
    try:
        request.get_host()
    except DisallowedHost:
        return Refusal("invalid_request", "The Host header is not among TATAMI_ALLOWED_HOSTS.")
    return None


def _allow_origin(request: HttpRequest, response: HttpResponseBase) -> None:
    if "*" in settings.TATAMI_CORS_ORIGINS:
        response["Access-Control-Allow-Origin"] = "*"
    else:
        _vary(response, "Origin")
        if (origin := request.META.get("HTTP_ORIGIN", "")) in settings.TATAMI_CORS_ORIGINS:
            response["Access-Control-Allow-Origin"] = origin
    response["Access-Control-Expose-Headers"] = _EXPOSED


def _compress(request: HttpRequest, response: HttpResponseBase) -> None:
    _vary(response, "Accept-Encoding")
    accepted = request.META.get("HTTP_ACCEPT_ENCODING", "")
    coding = compression.choose(accepted)
    if coding is None or response.has_header("Content-Encoding"):
        return
    if isinstance(response, Deferred):
        response.accept_encoding = accepted
    elif isinstance(response, StreamingHttpResponse):
        response.streaming_content = compression.compress_chunks(iter(response), coding)
        response["Content-Encoding"] = coding
    elif isinstance(response, HttpResponse) and len(response.content) >= compression.SMALLEST:
        response.content = compression.compress(response.content, coding)
        response["Content-Encoding"] = coding


def _vary(response: HttpResponseBase, header: str) -> None:
    others = response.get("Vary")
    response["Vary"] = f"{others}, {header}" if others else header
