"""Where a webhook may point. Anyone can make one, so it must not reach the server's own network."""

import socket
import threading
from concurrent.futures import Future
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpx
from django.conf import settings

from games.engine.errors import Invalid

LOOKUP_SECONDS = 2

_GLOBAL_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")
# Tunnels and special ranges that some versions of Python count as global.
_SPECIAL = [ip_network(each) for each in ("192.0.0.0/24", "192.88.99.0/24", "2002::/16", "3fff::/20")]


class NotPublic(Exception):
    pass


def parse(text: str) -> httpx.URL:
    try:
        url = httpx.URL(text)
        # The resolver raises on a name that it cannot encode, such as one with an empty label.
        host_of(url).encode("idna")
        well_formed = url.host and "%" not in url.host and " " not in text
    except (httpx.InvalidURL, ValueError):
        well_formed = False
    if not well_formed or url.scheme not in ("http", "https"):
        raise Invalid("That is not an http:// or https:// URL with a host.", "url", reason="malformed_url")
    if url.port is not None and not 0 < url.port < 65536:
        raise Invalid("The port must be from 1 to 65535.", "url", reason="port_out_of_range")
    if url.userinfo:
        raise Invalid(
            "The URL may not hold a user or password. Check the signature instead.",
            "url",
            reason="credentials_in_url",
        )
    return url


def host_of(url: httpx.URL) -> str:
    return url.raw_host.decode("ascii")


def checked(url: httpx.URL) -> list[str]:
    """The addresses that may be connected to for this URL: none if its host does not resolve."""
    found = _look_up(host_of(url))
    if not settings.TATAMI_WEBHOOKS_ALLOW_PRIVATE and not all(is_public(ip_address(each)) for each in found):
        raise NotPublic("The host is, or resolves to, an address that is not public.")
    return found


def is_public(address: IPv4Address | IPv6Address) -> bool:
    if address in _NAT64:
        address = IPv4Address(address.packed[-4:])
    if address.version == 6 and address not in _GLOBAL_UNICAST:
        return False
    return address.is_global and not address.is_multicast and not any(address in each for each in _SPECIAL)


def resolve(host: str) -> list[str]:
    answers = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(answer[4][0]) for answer in answers))


def _look_up(host: str) -> list[str]:
    """The system's resolver takes no time limit, so it gets a thread that can be left behind."""
    answer: Future[list[str]] = Future()

    def ask() -> None:
        try:
            answer.set_result(resolve(host))
        except OSError:
            answer.set_result([])

    threading.Thread(target=ask, daemon=True).start()
    try:
        return answer.result(LOOKUP_SECONDS)
    except TimeoutError:
        return []
