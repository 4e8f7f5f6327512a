"""Loopback ports."""

import random
import socket

from config.local.errors import LocalError

LOOPBACK = "127.0.0.1"

# Below the range that systems give to outgoing connections. One of those could otherwise take a
# server's port in the moment between its death and its restart.
QUIET_PORTS = range(20_000, 32_000)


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
