"""Who is calling as far as the network tells, and noticing a proxy that the operator has not declared."""

import logging
from collections.abc import Mapping
from functools import cache, lru_cache
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Any

from django.conf import settings

from games.refusal import Refusal

logger = logging.getLogger(__name__)

_FORWARDING = frozenset(
    ["HTTP_FORWARDED", "HTTP_VIA", "HTTP_X_REAL_IP"]
    + [f"HTTP_X_FORWARDED_{part}" for part in ("FOR", "HOST", "PROTO")]
)
_ADVICE = (
    "This request came through a proxy that TATAMI_TRUSTED_PROXIES does not count,"
    " so all its visitors share the limits of one address."
)


def address_in(environ: Mapping[str, Any]) -> str:
    """A whole IPv6 /64 is one caller."""
    # Each proxy appends the address that it saw. What stands further left, the client wrote.
    forwarded = environ.get("HTTP_X_FORWARDED_FOR", "").split(",")
    proxies = settings.TATAMI_TRUSTED_PROXIES
    seen = _network(forwarded[-proxies].strip()) if 0 < proxies <= len(forwarded) else None
    return seen or _network(environ.get("REMOTE_ADDR", "")) or "unknown"


def scheme_in(environ: Mapping[str, Any]) -> str | None:
    """The one that the client used, if a trusted proxy says so."""
    if settings.TATAMI_TRUSTED_PROXIES and (said := environ.get("HTTP_X_FORWARDED_PROTO")):
        return "https" if said.partition(",")[0].strip() == "https" else "http"
    return None


def is_forwarded(environ: Mapping[str, Any]) -> bool:
    return not _FORWARDING.isdisjoint(environ)


def warn_if_undeclared(environ: Mapping[str, Any]) -> None:
    if _is_undeclared(environ):
        _warn_once()


def advised(refusal: Refusal, environ: Mapping[str, Any]) -> Refusal:
    """The refusal, naming the missing setting if that may be its cause."""
    if refusal.code == "rate_limited" and _is_undeclared(environ):
        return Refusal(
            refusal.code,
            f"{refusal.detail} {_ADVICE}",
            reason=refusal.reason,
            params=refusal.params,
            retry_after=refusal.retry_after,
        )
    return refusal


def _is_undeclared(environ: Mapping[str, Any]) -> bool:
    declared = settings.TATAMI_TRUSTED_PROXIES
    if not declared:
        return is_forwarded(environ)
    # The last declared proxy saw a private address, which itself forwards for another.
    further = environ.get("HTTP_X_FORWARDED_FOR", "").count(",") >= declared
    return further and (address := address_in(environ)) != "unknown" and ip_network(address).is_private


@cache
def _warn_once() -> None:
    logger.warning("%s Set it to the number of proxies in front of this server.", _ADVICE)


@lru_cache(maxsize=4096)
def _network(text: str) -> str | None:
    # Some proxies add the port: 192.0.2.1:4711 or [2001:db8::1]:4711.
    if text.startswith("["):
        text = text[1:].partition("]")[0]
    elif text.count(":") == 1:
        text = text.partition(":")[0]
    try:
        address = ip_address(text)
    except ValueError:
        return None
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return str(address)
