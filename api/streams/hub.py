"""Wakes a process's waiting clients: by one LISTEN connection, and by polling for what that misses."""

import asyncio
import logging
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import timedelta
from itertools import chain

from django.utils import timezone

from api.operations.metrics import OPEN_STREAMS
from api.streams.reads import in_thread
from api.streams.watchers import Watcher
from games.server.accounts import quotas
from games.server.accounts.tokens import still_valid
from games.server.chat import feed as chat
from games.server.chat.messages import TOPIC
from games.server.database import DATABASE_DOWN
from games.server.matches.reads import feed, listening

logger = logging.getLogger(__name__)

POLL_SECONDS = 2
_COMMIT_LAG = timedelta(seconds=30)
"""A match may be committed this long after the time that it gives as its end."""


class Hub:
    def __init__(self) -> None:
        self._by_match: defaultdict[str, set[Watcher]] = defaultdict(set)
        self._by_account: defaultdict[str, set[Watcher]] = defaultdict(set)
        self._held: Counter[str] = Counter()
        self._polled = timezone.now()
        self._closing = False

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
        index, key = (self._by_match, watcher.match) if watcher.match else (self._by_account, holder)
        if self._closing:
            watcher.close()
        index[key].add(watcher)
        self._held[holder] += 1
        OPEN_STREAMS.inc()
        try:
            yield watcher
        finally:
            OPEN_STREAMS.dec()
            self._held[holder] -= 1
            if not self._held[holder]:
                del self._held[holder]
            index[key].discard(watcher)
            if not index[key]:
                del index[key]

    def _watchers(self) -> list[Watcher]:
        return [w for index in (self._by_match, self._by_account) for group in index.values() for w in group]

    async def _listen(self) -> None:
        async for match, version, accounts in listening.changes():
            if match.startswith(TOPIC):
                self._tell_chat(match, version, accounts)
                continue
            for watcher in self._by_match.get(match, ()):
                watcher.tell(match, version)
            for account in accounts:
                for watcher in self._by_account.get(account, ()):
                    watcher.tell(match, version)

    def _tell_chat(self, topic: str, number: int, accounts: Collection[str]) -> None:
        at_table = self._by_match.get(topic.removeprefix(TOPIC), ())
        for watcher in chain(at_table, *(self._by_account.get(account, ()) for account in accounts)):
            if watcher.chat_since and watcher.client.account in accounts:
                watcher.tell(topic, number)

    async def _poll_for_ever(self) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            try:
                await self._poll()
            except DATABASE_DOWN:
                pass
            except Exception:
                logger.exception("Polling for streams failed")

    async def _poll(self) -> None:
        began = timezone.now()
        if watchers := [watcher for watcher in self._watchers() if watcher.client.token]:
            valid = await in_thread(still_valid, {str(watcher.client.token) for watcher in watchers})
            for watcher in watchers:
                if watcher.client.token not in valid:
                    watcher.close()
        if self._by_match:
            for match, version in await in_thread(feed.versions, list(self._by_match)):
                for watcher in self._by_match.get(match, ()):
                    watcher.tell(match, version)
        if self._by_account:
            found = await in_thread(feed.matches_of, list(self._by_account), self._polled - _COMMIT_LAG)
            for account, match, version, ended_at in found:
                for watcher in self._by_account.get(account, ()):
                    if not (ended_at and watcher.since and ended_at < watcher.since):
                        watcher.tell(match, version)
        if any(watcher.chat_since for watcher in watchers):
            for change in await in_thread(chat.changes, self._polled - _COMMIT_LAG):
                self._tell_chat(*change)
        self._polled = began


HUB = Hub()
