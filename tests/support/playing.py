"""A guest who plays one match over real HTTP, for tests of what lies beneath the API."""

import httpx

from tests.support.live import Remote
from tests.support.stack import wait_until


class Guest(Remote):
    def __init__(self, url, seats=("me", "ai:easy")):
        super().__init__(url)
        self.http.timeout = 70  # longer than the longest poll
        self._created = self.create(seats=seats)
        self.path = f"/matches/{self._created['id']}"

    def match(self):
        return self.read(self._created)

    def log(self):
        return self.events(self._created)

    def follow(self, url=None):
        """The match's stream, from this server or another."""
        return self.stream(f"{url}/api/v1{self.path}/stream" if url else f"{self.path}/stream")

    def await_turn(self):
        def my_turn():
            try:
                response = self.send("GET", self.path)
            except httpx.TransportError:
                return None
            return response.is_success and response.json()["legal_actions"] and response.json()

        return wait_until(my_turn, 90, "the guest's turn")

    def move(self):
        return self.act(self.await_turn())

    def move_until_the_ai_is_to_act(self):
        while (match := self.move())["to_act"] in match["your_seats"]:
            pass
        return match

    def play_a_round(self):
        """Only a server whose web, database, broker and worker all work can get through this."""
        version = self.move_until_the_ai_is_to_act()["version"]
        assert self.await_turn()["version"] > version
