"""A bot and a follower of the feed, as users write them with the Python SDK. Each has a thread."""

import random
import threading
import time
from collections.abc import Callable
from itertools import takewhile
from typing import Any

from tatami_client import Client, TatamiError
from tatami_client.runner import Runner

from tests.rigs.chaos.clients import Json

_PATIENCE_SECONDS = 30
_CHALLENGE: Any = {
    "game": "ninjato",
    "seats": ["me", "ai:easy"],
    "clock": {"move_seconds": _PATIENCE_SECONDS, "on_timeout": "forfeit"},
}


class Programs:
    def __init__(self, url: str, token: str) -> None:
        self._reader = Client(url, patience=None)
        self._bot = Runner(
            self._decide, url=url, token=token, challenge=_CHALLENGE, at_once=1, on_end=self._end
        )
        self._faults: list[str] = []
        self._followed: list[Json] = []
        self.decisions = 0
        for work in (self._bot.run, self._follow):
            threading.Thread(target=self._run, args=(work,), daemon=True).start()

    def close(self) -> None:
        self._bot.stop()
        self._reader.close()

    def check(self) -> tuple[list[str], list[Json]]:
        """Their faults, and the whole feed as it reads now."""
        before = self.decisions
        if not _soon(lambda: self.decisions > before):
            self._faults.append("the bot has stopped playing")
        self._bot.stop()
        try:
            feed = list(self._reader.feed(follow=False))
        except TatamiError as error:
            return [*self._faults, f"the feed was refused: {error}"], []
        _soon(lambda: len(self._followed) >= len(feed))
        if self._followed[: len(feed)] != feed:
            same = len(list(takewhile(bool, map(dict.__eq__, self._followed, feed))))
            self._faults.append(f"the follower's copy differs from the feed after {same} entries")
        return list(self._faults), feed

    def _run(self, work: Callable[[], object]) -> None:
        try:
            work()
        except TatamiError as error:
            self._faults.append(f"{work.__qualname__} was refused: {error}")

    def _decide(self, match: Any) -> Any:
        time.sleep(0.2)
        self.decisions += 1
        return random.choice(match["legal_actions"])

    def _end(self, match: Any) -> None:
        if match["status"] != "finished" or match["seats"][0]["status"] != "playing":
            self._faults.append(f"{match['id']}: the bot did not play it to its end")

    def _follow(self) -> None:
        while True:
            try:
                for entry in self._reader.feed():
                    self._followed.append(entry)
                return
            except TatamiError as error:
                # An earlier release has no feed until it is upgraded.
                if error.code != "cursor_lost" and (error.status != 404 or self._followed):
                    raise
                self._followed.clear()
                time.sleep(1)


def _soon(condition: Callable[[], bool]) -> bool:
    give_up = time.monotonic() + _PATIENCE_SECONDS
    while not condition() and time.monotonic() < give_up:
        time.sleep(0.1)
    return condition()
