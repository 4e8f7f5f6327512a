"""One waiting client, as the hub knows it."""

import asyncio
from datetime import datetime
from typing import NamedTuple

from server.announcements import Topic
from server.database import clock


class Client(NamedTuple):
    account: str | None
    token: str | None
    address: str


class Watcher:
    """Watches one topic, or every match of the client's account."""

    __slots__ = ("_alarm", "_changed", "_woken", "chat_since", "client", "closed", "seen", "since", "topic")

    def __init__(
        self, client: Client, topic: Topic | None = None, since: datetime | None = None, chat: bool = False
    ) -> None:
        self.client = client
        self.topic = topic
        self.since = since
        """Matches that ended before this are of no interest."""
        self.chat_since = clock.now() if chat else None
        """Messages are wanted from this time on, if at all."""
        self.seen: dict[Topic, int] = {}
        """The version of each topic that the client has been served."""
        self.closed = False
        self._changed: dict[Topic, int] = {}
        self._woken: asyncio.Future[None] | None = None
        self._alarm: tuple[float, asyncio.TimerHandle] | None = None

    def tell(self, topic: Topic, version: int) -> None:
        if version > max(self.seen.get(topic, 0), self._changed.get(topic, 0)):
            self._changed[topic] = version
            self._wake()

    def close(self) -> None:
        self.closed = True
        self._ring()

    def _ring(self) -> None:
        self._drop_alarm()
        self._wake()

    def _drop_alarm(self) -> None:
        if self._alarm:
            self._alarm[1].cancel()
            self._alarm = None

    def _wake(self) -> None:
        if self._woken and not self._woken.done():
            self._woken.set_result(None)

    async def changes(self, seconds: float) -> list[Topic]:
        """The topics that have moved on. Empty if none does within the time, or once closed."""
        # Thousands may be woken by one move. So this is a bare future, and an early alarm is left to ring.
        loop = asyncio.get_running_loop()
        end = loop.time() + seconds
        while not self.closed:
            changed, self._changed = self._changed, {}
            fresh = [topic for topic, version in changed.items() if version > self.seen.get(topic, 0)]
            if fresh or (left := end - loop.time()) <= 0:
                return fresh
            if not self._alarm or self._alarm[0] > end:
                self._drop_alarm()
                self._alarm = end, loop.call_later(left, self._ring)
            self._woken = loop.create_future()
            await self._woken
        return []
