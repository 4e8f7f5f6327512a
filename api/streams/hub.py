"""Wakes a process's waiting clients: by one LISTEN connection, and by polling for what that misses."""

import asyncio
import logging
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from api.operations.metrics import OPEN_STREAMS
from api.streams.reads import for_play, in_thread
from api.streams.watchers import Watcher
from server.accounts import quotas
from server.accounts.tokens import still_valid
from server.announcements import CannotListenError, Topic, listen
from server.chat import feed as chat
from server.database import DATABASE_DOWN, clock
from server.feed import pages
from server.matches.reads import feed

logger = logging.getLogger(__name__)

POLL_SECONDS = 2
_DEAF_POLL_SECONDS = 0.2
_LOOK_SECONDS = 0.05
_COMMIT_LAG = timedelta(seconds=30)
"""A match may be committed this long after the time that it gives as its end."""


class Hub:
    def __init__(self) -> None:
        self._watching: defaultdict[Topic | str, set[Watcher]] = defaultdict(set)
        """By topic or, for those who watch all their matches, by account."""
        self._held: Counter[str] = Counter()
        self._polled = clock.now()
        self._closing = False
        self._to_look_at: set[str] = set()
        self._looking: asyncio.Task[None] | None = None
        self._hears = True

    async def run(self) -> None:
        await asyncio.gather(self._listen(), self._poll_for_ever())

    def close(self) -> None:
        """End every stream, so that the process can stop. Clients resume with another."""
        self._closing = True
        for watcher in self._watchers():
            watcher.close()

    @contextmanager
    def watching(self, watcher: Watcher) -> Iterator[Watcher]:
        account, _, address = watcher.client
        holder = account or address
        quota: quotas.Name = "streams" if account else "streams_per_address"
        if (most := quotas.limit(quota)) is not None and self._held[holder] >= most:
            raise quotas.exceeded(quota)
        index, key = self._watching, watcher.topic or holder
        if self._closing:
            watcher.close()
        index[key].add(watcher)
        self._held[holder] += 1
        OPEN_STREAMS.inc()
        try:
            yield watcher
        finally:
            watcher.close()
            OPEN_STREAMS.dec()
            self._held[holder] -= 1
            if not self._held[holder]:
                del self._held[holder]
            index[key].discard(watcher)
            if not index[key]:
                del index[key]

    def look_at(self, match: str) -> None:
        """Tell its watchers of its version now, and not at the next poll. A burst shares its statements."""
        self._to_look_at.add(match)
        if self._looking is None or self._looking.done():
            self._looking = asyncio.create_task(self._look())

    async def _look(self) -> None:
        while self._to_look_at:
            matches, self._to_look_at = self._to_look_at, set()
            with suppress(*DATABASE_DOWN):
                await self._tell_versions(matches)
            await asyncio.sleep(_LOOK_SECONDS)

    async def _tell_versions(self, matches: Collection[str]) -> None:
        for match, version in await for_play(feed.versions, matches):
            self._tell(Topic("match", match), version)

    def _watchers(self) -> list[Watcher]:
        return [watcher for group in self._watching.values() for watcher in group]

    async def _listen(self) -> None:
        try:
            async for announcement in listen():
                self._tell(*announcement)
        except CannotListenError:
            logger.warning("Behind a pooler, streams poll. To listen, set TATAMI_DIRECT_DATABASE_URL.")
            self._hears = False

    def _tell(self, topic: Topic, version: int, accounts: Collection[str] = ()) -> None:
        """A chat is heard by those who watch its match, if they asked for it and are among the accounts."""
        chat = topic.kind == "chat"
        keys: list[Topic | str] = [topic._replace(kind="match") if chat else topic, *accounts]
        for key in keys:
            for watcher in self._watching.get(key, ()):
                if not chat or (watcher.chat_since and watcher.client.account in accounts):
                    watcher.tell(topic, version)

    async def _poll_for_ever(self) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS if self._hears else _DEAF_POLL_SECONDS)
            try:
                await self._poll()
            except DATABASE_DOWN:
                pass
            except Exception:
                logger.exception("Polling for streams failed")

    async def _poll(self) -> None:
        began = clock.now()
        if watchers := [watcher for watcher in self._watchers() if watcher.client.token]:
            valid = await in_thread(still_valid, {str(watcher.client.token) for watcher in watchers})
            for watcher in watchers:
                if watcher.client.token not in valid:
                    watcher.close()
        if matches := [key.id for key in self._watching if isinstance(key, Topic) and key.kind == "match"]:
            await self._tell_versions(matches)
        if pages.TOPIC in self._watching:
            self._tell(pages.TOPIC, await in_thread(pages.head))
        if accounts := [key for key in self._watching if isinstance(key, str)]:
            found = await in_thread(feed.matches_of, accounts, self._polled - _COMMIT_LAG)
            for account, match, version, ended_at in found:
                for watcher in self._watching.get(account, ()):
                    if not (ended_at and watcher.since and ended_at < watcher.since):
                        watcher.tell(Topic("match", match), version)
        if any(watcher.chat_since for watcher in watchers):
            for announcement in await in_thread(chat.changes, self._polled - _COMMIT_LAG):
                self._tell(*announcement)
        self._polled = began


HUB = Hub()
