"""Serve HTTP: the API, its streams and the web client."""

import argparse
import os
import tempfile
from typing import Any

from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

from config import env, logs
from config.local.ports import listening_address
from config.sockets import CONNECTIONS, allow_many_sockets

DRAIN_SECONDS = 15


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="tatami web", description=__doc__)
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
    parser.add_argument("--port", type=int, default=8000, help="(default: %(default)s)")
    parser.add_argument(
        "--workers", type=int, default=1, metavar="N", help="processes (default: %(default)s)"
    )
    options = parser.parse_args(argv)
    if options.workers < 1:
        parser.error("--workers must be 1 or more")
    settings = env.read()
    allow_many_sockets()
    with tempfile.TemporaryDirectory(prefix="tatami-metrics-") as metrics:
        if options.workers > 1:
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = metrics
        Granian(
            "config.asgi:application",
            address=listening_address(options.host, options.port),
            port=options.port,
            interface=Interfaces.ASGI,
            http=HTTPModes.http1,
            websockets=False,
            workers=options.workers,
            backpressure=CONNECTIONS,
            backlog=4096,
            respawn_failed_workers=True,
            workers_kill_timeout=DRAIN_SECONDS,
            log_level=LogLevels.warning,
            log_dictconfig={**logs.configuration(settings), "loggers": {"_granian": {"level": "WARNING"}}},
        ).serve(target_loader=_load, wrap_loader=False)
    return 0


def _load() -> Any:
    """granian's own loader would put the working directory on the path."""
    from config.asgi import application

    return application
