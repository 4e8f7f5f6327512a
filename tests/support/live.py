"""The API over real HTTP, with its streams."""

import json
import ssl
from contextlib import contextmanager
from typing import NamedTuple

import httpx

from tests.support.client import Api

# These servers speak plain HTTP, and loading the root certificates for each client is slow.
NO_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


class Message(NamedTuple):
    event: str
    data: dict
    id: int | str | None


class Remote(Api):
    def __init__(self, url, sign_up=True):
        super().__init__()
        self.base = f"{url}/api/v1"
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
        content = body if body is None or isinstance(body, bytes) else json.dumps(body)
        return self.http.request(method, self._url(path), content=content, headers=self._headers(headers))

    @contextmanager
    def stream(self, path, headers=None):
        with self.http.stream("GET", self._url(path), headers=self._headers(headers)) as response:
            assert response.status_code == 200, response.read()
            assert response.headers["Content-Type"] == "text/event-stream"
            # nginx obeys this header, and does not pass it on.
            assert response.headers.get("X-Accel-Buffering") == "no" or "nginx" in response.headers["Server"]
            yield _messages(response.iter_lines())

    def _url(self, path):
        return path if path.startswith("http") else self.base + path

    def _headers(self, more):
        return ({"Authorization": f"Bearer {self.token}"} if self.token else {}) | (more or {})


def _messages(lines):
    fields = {}
    for line in lines:
        if line:
            name, _, value = line.partition(": ")
            fields[name] = value
        elif "data" in fields:
            id = fields.get("id")
            yield Message(fields["event"], json.loads(fields["data"]), int(id) if id and id.isdigit() else id)
            fields = {}
