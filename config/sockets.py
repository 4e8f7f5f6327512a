"""How many sockets a process may hold."""

import resource
from contextlib import suppress

CONNECTIONS = 60_000


def allow_many_sockets() -> None:
    """Each open stream or delivery is a file, and a shell's default allows only a few hundred."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (CONNECTIONS, 10_240):  # the most that macOS grants
        with suppress(ValueError, OSError):
            most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
            return
