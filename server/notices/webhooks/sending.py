"""One request to an address that a user chose, in bounded time and memory."""

import asyncio
import re
import ssl
import threading
from collections.abc import Mapping, Sequence
from datetime import timedelta
from functools import cache
from typing import NamedTuple

import httpx
from django.utils.http import parse_http_date_safe

from events import clock, detached
from server.notices.webhooks import addresses

ANSWER_SECONDS = 5.0
CONNECT_SECONDS = 2.0
USUAL_REST_SECONDS, LONGEST_REST_SECONDS = 60, 86_400

_loading = threading.Lock()
"""The certificates are slow to load, and the first deliveries of a process would each do so."""


class Outcome(NamedTuple):
    status: int | None
    error: str | None
    """None if the receiver accepted the delivery. Never the receiver's own words."""
    gone: bool = False
    """The destination is no more."""
    along: Sequence[str] = ()
    """The ids of other deliveries that the same attempt carried."""
    rest: timedelta | None = None
    """How long to leave the destination alone. A failure that asks for a rest spends no attempt."""
    final: bool = False
    """Another attempt would be refused too."""


def rest_asked(status: int, headers: Mapping[str, str]) -> timedelta | None:
    """`Retry-After`, as seconds or as a date. ntfy answers 429 without one, and bans whoever persists."""
    asked = headers.get("Retry-After", "").strip()
    if status not in (429, 503):
        return None
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", asked):
        seconds = float(asked)
    elif date := parse_http_date_safe(asked):
        seconds = date - clock.timestamp()
    elif status == 429:
        seconds = USUAL_REST_SECONDS
    else:
        return None
    return timedelta(seconds=min(max(seconds, 1), LONGEST_REST_SECONDS))


@detached.waiting()
def post(address: str, headers: Mapping[str, str], body: bytes) -> Outcome:
    url = addresses.parse(address)
    try:
        found = addresses.checked(url)
    except addresses.NotPublic as refusal:
        return Outcome(None, str(refusal))
    if not found:
        return Outcome(None, "The host's name did not resolve.")
    with _loading:
        certificates = _certificates()
    try:
        answer = asyncio.run(
            _post(url, found, certificates, {"User-Agent": "Tatami-Webhooks", **headers}, body)
        )
    except TimeoutError:
        return Outcome(None, f"No answer came within {ANSWER_SECONDS:g} s.")
    except (httpx.ConnectError, httpx.ConnectTimeout, ssl.SSLError):
        return Outcome(None, "No connection could be made, or the certificate is not valid for the host.")
    except (httpx.HTTPError, OSError):
        return Outcome(None, "The connection broke, or the answer was not HTTP.")
    status = answer.status_code
    if 200 <= status < 300:
        return Outcome(status, None)
    advice = " Redirects are not followed." if 300 <= status < 400 else ""
    rest = rest_asked(status, answer.headers)
    return Outcome(status, f"The receiver answered {status}.{advice}", gone=status == 410, rest=rest)


async def _post(
    url: httpx.URL, found: list[str], certificates: ssl.SSLContext, headers: dict[str, str], body: bytes
) -> httpx.Response:
    """The answer, whose body is never read.

    Asynchronous for the sake of one limit on the whole exchange. httpx's own apply to each read, so a
    receiver could hold a worker for ever by sending a byte at a time.
    """

    async def ask(address: str) -> httpx.Response:
        # The request names the checked address, so the name cannot resolve to another by now.
        request = httpx.Request(
            "POST",
            url.copy_with(host=address),
            headers={**headers, "Host": url.netloc.decode("ascii")},
            content=body,
            extensions={"sni_hostname": addresses.host_of(url), "timeout": {"connect": CONNECT_SECONDS}},
        )
        # A bare transport knows no redirects, cookies or proxies.
        async with httpx.AsyncHTTPTransport(verify=certificates) as transport:
            return await transport.handle_async_request(request)

    async with asyncio.timeout(ANSWER_SECONDS):
        for address in found[:-1]:
            try:
                return await ask(address)
            except (httpx.ConnectError, httpx.ConnectTimeout):
                continue
        return await ask(found[-1])


@cache
def _certificates() -> ssl.SSLContext:
    return httpx.create_ssl_context()
