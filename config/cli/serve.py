"""Run the whole server on this machine: Postgres, web, workers and sweeper."""

import argparse
import errno
import http.client
import logging.config
import os
import signal
import socket
import sys
import time
from contextlib import suppress

from config import connections, env, logs
from config.local import environment, orphans
from config.local.errors import LocalError
from config.local.folder import DataFolder, default_path
from config.local.parts import Part, server_commands, tatami
from config.local.ports import LOOPBACK, free_port, listening_address, try_listening
from config.local.supervisor import Supervisor

READY_SECONDS = 120
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
UNSEEDED = "unseeded"

WELCOME = """
Tatami is ready at {url}

  Play in a browser   {url}/
  API reference       {url}/docs
  A first request     curl -d '{{}}' {url}/api/v1/accounts

Its data folder is {folder}. Ctrl-C stops it.
"""


def main(argv: list[str]) -> int:
    options = _parser().parse_args(argv)
    os.environ["TATAMI_LOG_FORMAT"] = env.read().log_format or "text"
    logging.config.dictConfig(logs.configuration(env.read()))
    for number in STOP_SIGNALS:
        # Under nohup, a hang-up is ignored and must stay so.
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _begin_stopping)
    host = listening_address(options.host, options.port)
    with suppress(KeyboardInterrupt):
        _serve(DataFolder.chosen(options.data), host, options.port or free_port(), options.workers)
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="tatami serve", description=__doc__)
    parser.add_argument("--port", type=int, default=8000, help="0 takes any free one (default: %(default)s)")
    parser.add_argument("--host", default=LOOPBACK, help="the address to listen on (default: %(default)s)")
    default = str(default_path()).replace("%", "%%")
    parser.add_argument(
        "--data", metavar="DIR", help=f"the data folder (default: TATAMI_DATA, else {default})"
    )
    parser.add_argument("--workers", type=_count, default=1, metavar="N", help="web processes (default: 1)")
    return parser


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("must be a whole number, 1 or more")
    return int(text)


def _begin_stopping(*_: object) -> None:
    # Stopping takes a bounded time, and a second signal in the middle would strand what is left.
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt


def _serve(folder: DataFolder, host: str, port: int, workers: int) -> None:
    folder.create()
    with folder.claim():
        if count := orphans.end(folder):
            print(f"Ended {count} processes that an earlier server left behind.", file=sys.stderr)
        _check_address(host, port)
        if not folder.read(environment.SECRET_KEY) and not env.read().database_url:
            print(f"Creating a database in {folder.path} ...", file=sys.stderr)
            folder.write(UNSEEDED, "The demo matches are yet to be loaded.")
        folder.secret(environment.SECRET_KEY)
        with (
            environment.database(folder, create=True, connections=connections.to_allow(workers)) as postgres,
            Supervisor(folder, postgres).running() as supervisor,
        ):
            supervisor.run(Part("migrate", tatami("migrate", "--verbosity=0"), os.environ))
            if postgres and folder.read(UNSEEDED):
                supervisor.run(Part("seed", tatami("seed"), os.environ))
                (folder.path / UNSEEDED).unlink()
            for name, command in server_commands(host, port, workers).items():
                supervisor.start(Part(name, command, os.environ))
            reachable = {"0.0.0.0": LOOPBACK, "::": "::1"}.get(host, host)
            _await_ready(supervisor, reachable, port)
            url = f"http://[{reachable}]:{port}" if ":" in reachable else f"http://{reachable}:{port}"
            print(WELCOME.format(url=url, folder=folder.path), flush=True)
            _tell_systemd()
            while True:
                supervisor.tick()


def _tell_systemd() -> None:
    """A unit of Type=notify has started once this is said."""
    if address := os.environ.get("NOTIFY_SOCKET"):
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel, suppress(OSError):
            channel.sendto(b"READY=1", "\0" + address[1:] if address.startswith("@") else address)


def _check_address(host: str, port: int) -> None:
    try:
        try_listening(host, port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise LocalError(
                f"Port {port} is in use. Stop what holds it, or choose another with --port."
            ) from None
        raise LocalError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None


def _await_ready(supervisor: Supervisor, host: str, port: int) -> None:
    give_up = time.monotonic() + READY_SECONDS
    while not _is_ready(host, port):
        if failed := supervisor.failed():
            raise LocalError(f"`{failed[0]}` failed to start, for the reason above.")
        if time.monotonic() > give_up:
            raise LocalError(f"/readyz did not answer 200 within {READY_SECONDS} s. Is the broker up?")
        supervisor.tick()


def _is_ready(host: str, port: int) -> bool:
    connection = http.client.HTTPConnection(host, port, timeout=5)
    try:
        connection.request("GET", "/readyz")
        response = connection.getresponse()
        # The proxy in front may be started later.
        return response.status == 200 or b'"proxy_unreachable"' in response.read()
    except (OSError, http.client.HTTPException):
        return False
    finally:
        connection.close()
