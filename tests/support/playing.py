"""A guest who plays one match over real HTTP, for tests of what lies beneath the API."""

import json
import ssl
from contextlib import contextmanager

import httpx

from tests.support.stack import wait_until

# These servers speak plain HTTP, and loading the root certificates for each request is slow.
NO_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


class Guest:
    def __init__(self, url, seats=("me", "ai:easy"), **settings):
        self.url = url
        self.token = None
        self.token = self.json("POST", "/accounts", {})["token"]
        self.path = (
            "/matches/" + self.json("POST", "/matches", {"game": "ninjato", "seats": seats, **settings})["id"]
        )

    def request(self, method, path, body=None):
        return httpx.request(method, f"{self.url}/api/v1{path}", json=body, **self._options())

    def json(self, method, path, body=None):
        response = self.request(method, path, body)
        assert response.is_success, response.text
        return response.json()

    def match(self):
        return self.json("GET", self.path)

    def events(self):
        return self.json("GET", f"{self.path}/events?limit=200")["results"]

    def await_turn(self):
        def my_turn():
            try:
                response = self.request("GET", self.path)
            except httpx.TransportError:
                return None
            return response.is_success and response.json()["legal_actions"] and response.json()

        return wait_until(my_turn, 90, "the guest's turn")

    def move(self):
        match = self.await_turn()
        move = {"version": match["version"], "action": match["legal_actions"][0]}
        return self.json("POST", f"{self.path}/actions", move)

    def move_until_the_ai_is_to_act(self):
        while (match := self.move())["to_act"] in match["your_seats"]:
            pass
        return match

    def play_a_round(self):
        """Only a server whose web, database, broker and worker all work can get through this."""
        version = self.move_until_the_ai_is_to_act()["version"]
        assert self.await_turn()["version"] > version

    @contextmanager
    def stream(self, url=None):
        """The match's stream, as (event, data) pairs."""
        with httpx.stream(
            "GET", f"{url or self.url}/api/v1{self.path}/stream", **self._options()
        ) as response:
            assert response.status_code == 200
            yield _messages(response.iter_lines())

    def _options(self):
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        return {"headers": headers, "timeout": 70, "trust_env": False, "verify": NO_TLS}


def _messages(lines):
    event = None
    for line in lines:
        if line.startswith("event:"):
            event = line.removeprefix("event:").strip()
        elif line.startswith("data:"):
            yield event, json.loads(line.removeprefix("data:"))
