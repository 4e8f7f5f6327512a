"""What is done to every answer: its common headers, compression, a log line and a measurement."""

import logging
import random
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse

from api.http import compression
from api.http.deferred import Deferred, Headers
from api.operations.metrics import observe_request

logger = logging.getLogger("api.requests")

PROBES = ("/healthz", "/writez", "/readyz", "/metrics")
PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, POST, PATCH, DELETE",
    "Access-Control-Allow-Headers": "Authorization, Cache-Control, Content-Type, Idempotency-Key, "
    "If-None-Match, Last-Event-ID, X-Request-ID",
    "Access-Control-Max-Age": "86400",
}
_EXPOSED = "ETag, Idempotent-Replayed, Location, RateLimit, RateLimit-Policy, Retry-After, X-Request-ID"
_REQUEST_ID = re.compile(r"[A-Za-z0-9_-]{8,64}")


def request_id(environ: Mapping[str, Any]) -> str:
    offered: str = environ.get("HTTP_X_REQUEST_ID", "")
    return offered if _REQUEST_ID.fullmatch(offered) else random.randbytes(8).hex()


def common_headers(environ: Mapping[str, Any]) -> Headers:
    origins, origin = settings.TATAMI_CORS_ORIGINS, environ.get("HTTP_ORIGIN")
    allowed = "*" if "*" in origins else origin if origin in origins else None
    hsts_seconds = settings.TATAMI_HSTS_SECONDS if environ["wsgi.url_scheme"] == "https" else 0
    return [*_constant_headers(allowed, hsts_seconds), (b"x-request-id", environ["REQUEST_ID"].encode())]


@lru_cache
def _constant_headers(allowed_origin: str | None, hsts_seconds: int) -> Headers:
    headers = {
        "access-control-allow-origin": allowed_origin,
        "access-control-expose-headers": _EXPOSED,
        "cross-origin-opener-policy": "same-origin",
        "referrer-policy": "same-origin",
        "strict-transport-security": hsts_seconds and f"max-age={hsts_seconds}",
        "vary": "Accept-Encoding" if allowed_origin == "*" else "Origin, Accept-Encoding",
        "x-content-type-options": "nosniff",
    }
    return [(name.encode(), str(value).encode()) for name, value in headers.items() if value]


def compress(response: HttpResponseBase, accepted: str) -> None:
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


def report(environ: Mapping[str, Any], route: str, status: int, seconds: float) -> None:
    """`route` is a pattern, never the URL: ids of unlisted matches, tickets and invites are secrets."""
    method = environ["REQUEST_METHOD"]
    method = method if method in ("GET", "HEAD", "POST", "PATCH", "DELETE") else "OTHER"
    observe_request(method, route, status, seconds)
    extra = {"request_id": environ["REQUEST_ID"], "ms": round(seconds * 1000, 1)}
    logger.log(logging.DEBUG if route in PROBES else logging.INFO, f"{method} {route} {status}", extra=extra)
