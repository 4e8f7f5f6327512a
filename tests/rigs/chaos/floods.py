"""One caller who asks a scratch server for the costliest things, and reads none of the answers."""

import json
import socket
import time
from contextlib import ExitStack, suppress
from functools import cached_property
from typing import Any

import httpx

from tests.rigs.long_export import with_many_visits

WAVES = 2
PATIENCE_SECONDS = 120


class Floods:
    """Each flood is two waves, which together stay within the default rate limits."""

    def __init__(self, url: str, seconds: float) -> None:
        self._url = httpx.URL(url)
        self._seconds = seconds

    def of_events(self) -> None:
        query = "limit=200&include=state,legal_actions&seat=all"
        self._flood([_request("GET", f"/matches/{self._longest_demo}/events?{query}")] * 400)

    def of_exports(self) -> None:
        self._flood([_request("GET", f"/matches/{self._long_import}/export")] * 25)

    def of_uploads(self) -> None:
        edition = b"x = [" + b"1," * 780_000 + b"]"
        login = json.dumps({"username": "nobody", "password": "not a password"}).encode()
        editions = [_request("POST", "/games/ninjato/editions", edition, self._token)] * 3
        imports = [_request("POST", "/imports", self._long_export, self._token)] * 2
        self._flood([*editions, *imports, *[_request("POST", "/login", login)] * 5])

    def _flood(self, requests: list[bytes]) -> None:
        for _ in range(WAVES):
            with ExitStack() as sockets:
                for request in requests:
                    with suppress(OSError):  # It may be refused before it has all been sent.
                        address = (self._url.host, self._url.port)
                        sockets.enter_context(socket.create_connection(address, 1)).sendall(request)
                time.sleep(self._seconds / WAVES)

    @cached_property
    def _token(self) -> str:
        return str(self._ask("POST", "/accounts", json={})["token"])

    @cached_property
    def _longest_demo(self) -> str:
        demos = self._ask("GET", "/matches?origin=import&game=ninjato", self._token)["results"]
        return str(max((demo for demo in demos if demo["result"]), key=lambda demo: demo["version"])["id"])

    @cached_property
    def _long_export(self) -> bytes:
        """Nearly 4 MiB, in which someone joins a table and leaves it 13,000 times."""
        host, visitor = self._token, self._ask("POST", "/accounts", json={})["token"]
        table = self._ask("POST", "/matches", host, json={"game": "ninjato", "seats": ["me", "open", "open"]})
        for token, step in ((visitor, "join"), (visitor, "leave"), (host, "leave")):
            self._ask("POST", f"/matches/{table['id']}/{step}", token, json={})
        export = self._ask("GET", f"/matches/{table['id']}/export", host)
        _, *visit, aborted = export["events"]
        for event in visit:
            del event["text"]
            event.update(at=aborted["at"], account="b")
        return json.dumps(with_many_visits(export, visit), separators=(",", ":")).encode()

    @cached_property
    def _long_import(self) -> str:
        return str(self._ask("POST", "/imports", self._token, content=self._long_export)["id"])

    def _ask(self, method: str, path: str, token: str = "", **body: Any) -> Any:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        give_up = time.monotonic() + PATIENCE_SECONDS
        with httpx.Client(headers=headers, timeout=PATIENCE_SECONDS, trust_env=False) as http:
            while True:
                response = http.request(method, f"{self._url}/api/v1{path}", **body)
                if "Retry-After" not in response.headers or time.monotonic() > give_up:
                    return response.raise_for_status().json()
                time.sleep(1)


def _request(method: str, path: str, body: bytes = b"", token: str = "") -> bytes:
    lines = [f"{method} /api/v1{path} HTTP/1.1", "Host: localhost", f"Content-Length: {len(body)}"]
    if token:
        lines.append(f"Authorization: Bearer {token}")
    return "\r\n".join([*lines, "", ""]).encode() + body
