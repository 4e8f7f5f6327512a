"""What goes around every answer: a request id, CORS, a log line and a measurement."""

import logging
import re
import secrets
import time
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import patch_vary_headers

from api.operations.metrics import observe_request
from games.server.database import drop_dead_connection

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
        began = time.perf_counter()
        offered = request.META.get("HTTP_X_REQUEST_ID", "")
        request_id = offered if _REQUEST_ID.fullmatch(offered) else secrets.token_hex(8)
        request.META["REQUEST_ID"] = request_id
        drop_dead_connection()
        response = (
            HttpResponse(status=204, headers=_PREFLIGHT) if request.method == "OPTIONS" else view(request)
        )
        response["X-Request-ID"] = request_id
        response.setdefault("Cache-Control", "no-store")
        # Django would log each error a second time, with its URL.
        response._has_been_logged = True  # type: ignore[attr-defined]
        _allow_origin(request, response)
        _report(request, response.status_code, request_id, time.perf_counter() - began)
        return response

    return answer


def _allow_origin(request: HttpRequest, response: HttpResponseBase) -> None:
    if "*" in settings.TATAMI_CORS_ORIGINS:
        response["Access-Control-Allow-Origin"] = "*"
    else:
        patch_vary_headers(response, ["Origin"])
        if (origin := request.META.get("HTTP_ORIGIN", "")) in settings.TATAMI_CORS_ORIGINS:
            response["Access-Control-Allow-Origin"] = origin
    response["Access-Control-Expose-Headers"] = _EXPOSED


def _report(request: HttpRequest, status: int, request_id: str, seconds: float) -> None:
    # The route's pattern, never the URL: ids of unlisted matches, tickets and invites are secrets.
    route = (request.resolver_match and request.resolver_match.url_name) or "unknown"
    method = request.method if request.method in ("GET", "HEAD", "POST", "PATCH", "DELETE") else "OTHER"
    observe_request(method, route, status, seconds)
    milliseconds = round(seconds * 1000, 1)
    level = logging.DEBUG if route in _PROBES else logging.INFO
    logger.log(level, "%s %s %d", method, route, status, extra={"request_id": request_id, "ms": milliseconds})
