"""Addresses and ports to listen on."""

import random
import socket

from config.local.errors import LocalError

LOOPBACK = "127.0.0.1"

# Below the range that systems give to outgoing connections. One of those could otherwise take a
# server's port in the moment between its death and its restart.
QUIET_PORTS = range(20_000, 32_000)


def listening_address(host: str, port: int) -> str:
    """The IP address for `--host`. A name with both kinds gives its IPv4 one."""
    if not 0 <= port <= 65535:
        raise LocalError(f"There is no port {port}: ports run from 1 to 65535.")
    try:
        found = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise LocalError(f"Cannot listen on {host!r}: it is no IP address, and no name of one.") from None
    return str(min(found, key=lambda each: each[0] != socket.AF_INET)[4][0])


def try_listening(host: str, port: int) -> None:
    """Raise OSError unless a server could listen here."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    socket.create_server((host, port), family=family).close()


def is_free(port: int) -> bool:
    try:
        try_listening(LOOPBACK, port)
    except OSError:
        return False
    return True


def free_port() -> int:
    for port in random.SystemRandom().sample(QUIET_PORTS, 200):
        if is_free(port):
            return port
    raise LocalError(f"Found no free port on {LOOPBACK}.")
