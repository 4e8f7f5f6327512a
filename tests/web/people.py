"""Accounts that set a scene over the API, and check there what the browser did."""

import secrets

import httpx

from tests.games.recorded import RECORDED

PASSWORD = "a long password"


def new_name():
    return f"p{secrets.token_hex(4)}"


def recordings(game):
    return [recording for recording in RECORDED if recording["game"] == game]


def shortest(game):
    return min(recordings(game), key=lambda recording: len(recording["actions"]))


class Person(httpx.Client):
    def __init__(self, api, named=False):
        super().__init__(base_url=api, timeout=60, trust_env=False)
        self._credentials = {"username": new_name(), "password": PASSWORD} if named else {}

    def __enter__(self):
        super().__enter__()
        self.session = self.write("/accounts", **self._credentials)
        self.name = self.session["account"]["username"]
        self.headers["Authorization"] = f"Bearer {self.session['token']}"
        return self

    def read(self, path, **query):
        return _body(self.get(path, params=query))

    def write(self, path, **body):
        return _body(self.post(path, json=body))

    def create(self, game, seats, **settings):
        return self.write("/matches", game=game, seats=seats, **settings)

    def fetch(self, match, **query):
        return self.read(f"/matches/{match['id']}", **query)

    def act(self, match, action):
        return self.write(f"/matches/{match['id']}/actions", version=match["version"], action=action)

    def events(self, match, after=0):
        return self.read(f"/matches/{match['id']}/events", after=after, limit=200)["results"]

    def actions(self, match, after=0):
        return [event["action"] for event in self.events(match, after) if event["type"] == "action"]

    def replay(self, recording, moves=None, **settings):
        """A pass-and-play match after that many of a recorded game's actions, or after all."""
        seats = ["me"] * recording["seats"]
        match = self.create(
            recording["game"], seats, options=recording["options"], seed=recording["seed"], **settings
        )
        for action in recording["actions"][:moves]:
            match = self.act(match, action)
        return match


def _body(response):
    assert response.is_success, response.text
    return response.json()
