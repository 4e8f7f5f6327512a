"""The API over real HTTP, with its streams."""

import json
from contextlib import contextmanager
from typing import NamedTuple

import httpx

from tests.support.client import Api
from tests.support.playing import NO_TLS


class Message(NamedTuple):
    event: str
    data: dict
    id: int | None


class Remote(Api):
    def __init__(self, stack, sign_up=True):
        super().__init__()
        self.base = stack.api
        self.http = httpx.Client(
            timeout=60, trust_env=False, verify=NO_TLS, limits=httpx.Limits(max_keepalive_connections=0)
        )
        if sign_up:
            made = self.post("/accounts", {})
            self.token, self.id, self.username = (
                made["token"],
                made["account"]["id"],
                made["account"]["username"],
            )

    def send(self, method, path, body=None, headers=None):
        url = path if path.startswith("http") else self.base + path
        content = body if body is None or isinstance(body, bytes) else json.dumps(body)
        return self.http.request(method, url, content=content, headers=self._headers(headers))

    def refused(self, method, path, body=None, **options):
        response = self.send(method, path, body, **options)
        assert response.headers["Content-Type"] == "application/problem+json", response.text
        return response.json()

    @contextmanager
    def stream(self, path, headers=None):
        with self.http.stream("GET", self.base + path, headers=self._headers(headers)) as response:
            assert response.status_code == 200, response.read()
            assert response.headers["Content-Type"] == "text/event-stream"
            assert response.headers["X-Accel-Buffering"] == "no"
            yield _messages(response.iter_lines())

    def _headers(self, more):
        return ({"Authorization": f"Bearer {self.token}"} if self.token else {}) | (more or {})


def _messages(lines):
    fields = {}
    for line in lines:
        if line:
            name, _, value = line.partition(": ")
            fields[name] = value
        elif "data" in fields:
            yield Message(
                fields["event"], json.loads(fields["data"]), int(fields["id"]) if "id" in fields else None
            )
            fields = {}
