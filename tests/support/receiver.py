"""A webhook receiver on loopback, and a resolver that asks nobody."""

import json
import socket
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address
from typing import NamedTuple

import pytest

from server.notices.webhooks import addresses


class Received(NamedTuple):
    path: str
    headers: dict
    body: bytes

    @property
    def payload(self):
        return json.loads(self.body)


class Receiver(ThreadingHTTPServer):
    """Answers with `status`, or lets `answer(handler)` write what it likes."""

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.port = self.server_address[1]
        self.url = f"http://127.0.0.1:{self.port}/hook"
        self.received = []
        self.status, self.headers, self.answer = 204, {}, None
        self.released = threading.Event()

    def hang(self):
        """Answer nothing until the test ends."""
        self.answer = lambda handler: self.released.wait()

    @contextmanager
    def running(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        with self:
            try:
                yield self
            finally:
                self.released.set()
                self.shutdown()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.received.append(Received(self.path, dict(self.headers), body))
        if self.server.answer:
            with suppress(ConnectionError):
                self.server.answer(self)
            return
        self.send_response(self.server.status)
        for name, value in self.server.headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *arguments):
        pass


@pytest.fixture
def receiver(settings):
    settings.TATAMI_WEBHOOKS_ALLOW_PRIVATE = True
    with Receiver().running() as running:
        yield running


@pytest.fixture(autouse=True)
def dns(monkeypatch):
    """Host names and their addresses. A test module that imports this cannot leave the machine."""
    names = {}

    def resolve(host):
        if host in names:
            return names[host]() if callable(names[host]) else names[host]
        # Numbers in any spelling, as the system reads them, and never a query.
        answers = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM, flags=socket.AI_NUMERICHOST)
        return [answer[4][0] for answer in answers]

    def connect(self, address, connect=socket.socket.connect):
        if self.family != socket.AF_UNIX and not ip_address(address[0]).is_loopback:
            pytest.fail(f"a test may not connect to {address}")
        return connect(self, address)

    monkeypatch.setattr(addresses, "resolve", resolve)
    monkeypatch.setattr(socket.socket, "connect", connect)
    return names
