"""One waiting client, as the hub knows it."""

import asyncio
from datetime import datetime
from typing import NamedTuple

from django.utils import timezone


class Client(NamedTuple):
    account: str | None
    token: str | None
    address: str


class Watcher:
    """Watches one match, or every match of the client's account."""

    __slots__ = ("_changed", "_woken", "chat_since", "client", "closed", "match", "seen", "since")

    def __init__(
        self, client: Client, match: str | None = None, since: datetime | None = None, chat: bool = False
    ) -> None:
        self.client = client
        self.match = match
        self.since = since
        """Matches that ended before this are of no interest."""
        self.chat_since = timezone.now() if chat else None
        """Messages are wanted from this time on, if at all."""
        self.seen: dict[str, int] = {}
        """The version of each match that the client has been served, and the last number of each chat."""
        self.closed = False
        self._changed: dict[str, int] = {}
        self._woken: asyncio.Future[None] | None = None

    def tell(self, match: str, version: int) -> None:
        if version > max(self.seen.get(match, 0), self._changed.get(match, 0)):
            self._changed[match] = version
            self._wake()

    def close(self) -> None:
        self.closed = True
        self._wake()

    def _wake(self) -> None:
        if self._woken and not self._woken.done():
            self._woken.set_result(None)

    async def changes(self, seconds: float) -> list[str]:
        """The matches that have moved on. Empty if none does within the time, or once closed."""
        # A bare future and timer, since thousands of these may be woken by one move.
        loop = asyncio.get_running_loop()
        end = loop.time() + seconds
        while not self.closed:
            changed, self._changed = self._changed, {}
            fresh = [match for match, version in changed.items() if version > self.seen.get(match, 0)]
            if fresh or (left := end - loop.time()) <= 0:
                return fresh
            self._woken, timer = loop.create_future(), loop.call_later(left, self._wake)
            try:
                await self._woken
            finally:
                timer.cancel()
        return []
