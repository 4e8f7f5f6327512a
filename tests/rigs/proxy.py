"""A TCP proxy on loopback that can stand for a host that hangs or has vanished."""

import socket
import threading
from contextlib import suppress
from typing import Self

from config.local.ports import LOOPBACK


class Proxy:
    def __init__(self, target_port: int) -> None:
        self.target_port = target_port
        self._listener = socket.create_server((LOOPBACK, 0))
        self.port: int = self._listener.getsockname()[1]
        self._sockets = [self._listener]
        self._swallowing = threading.Event()

    def __enter__(self) -> Self:
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        for each in self._sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

    def swallow(self) -> None:
        """Pass nothing on, and close nothing."""
        self._swallowing.set()

    def forward_new_connections(self) -> None:
        """Those made so far stay silent for ever."""
        self._swallowing = threading.Event()

    def _accept(self) -> None:
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                try:
                    server = socket.create_connection((LOOPBACK, self.target_port))
                except OSError:
                    client.close()
                    continue
                self._sockets += [client, server]
                for ends in ((client, server), (server, client)):
                    ends[0].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    threading.Thread(target=_copy, args=(*ends, self._swallowing), daemon=True).start()


def _copy(source: socket.socket, sink: socket.socket, swallowing: threading.Event) -> None:
    with suppress(OSError):
        while data := source.recv(65536):
            if not swallowing.is_set():
                sink.sendall(data)
        if not swallowing.is_set():
            sink.shutdown(socket.SHUT_WR)
