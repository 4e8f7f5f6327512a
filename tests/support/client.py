"""Calling the API in the test's own process, as one account or as nobody."""

import json
from urllib.parse import urlsplit

from tests.support import gateway


class Api:
    def __init__(self, token=None, id=None, username=None):
        self.token, self.id, self.username = token, id, username

    def send(self, method, path, body=None, headers=None, **options):
        """The response, whatever its status. `body` is bytes as they are, or a value to send as JSON."""
        sent = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        data = b"" if body is None else body if isinstance(body, bytes) else json.dumps(body).encode()
        if path.startswith("http"):
            path = "{0.path}?{0.query}".format(urlsplit(path))
        path = path if path.startswith("/api/") else "/api/v1" + path
        sent |= {"Content-Type": "application/json"} | (headers or {})
        return gateway.request(method, path, data, sent, **options)

    def call(self, method, path, body=None, **options):
        """The parsed body of an answer that must be a success."""
        response = self.send(method, path, body, **options)
        assert 200 <= response.status_code < 300, response.content
        return response.json() if response.content else None

    def get(self, path, **options):
        return self.call("GET", path, **options)

    def post(self, path, body=None, **options):
        return self.call("POST", path, body, **options)

    def all(self, path):
        """Every item of a list, page after page."""
        items = []
        while path:
            page = self.get(path)
            items, path = items + page["results"], page["next"]
        return items

    def refused(self, method, path, body=None, **options):
        """The problem that the request must end in."""
        response = self.send(method, path, body, **options)
        assert response.headers["Content-Type"] == "application/problem+json", response.content
        assert response.json()["status"] == response.status_code
        return response.json()

    def create(self, game="ninjato", seats=("me", "me"), **settings):
        return self.post("/matches", {"game": game, "seats": list(seats), **settings})

    def read(self, match, query=""):
        return self.get(f"/matches/{match['id']}{query}")

    def act(self, match, action=None):
        body = {"version": match["version"], "action": action or match["legal_actions"][0]}
        return self.post(f"/matches/{match['id']}/actions", body)

    def do(self, match, verb, body=None):
        return self.post(f"/matches/{match['id']}/{verb}", body)

    def events(self, match, query=""):
        return self.all(f"/matches/{match['id']}/events?limit=200{query}")
