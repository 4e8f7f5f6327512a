"""What each kind of waiting client is sent. Each looks again once it is watching, so it misses nothing."""

import logging
import time
from collections import deque
from contextlib import suppress
from datetime import datetime

import msgspec

from api.chat import show_message
from api.http.deferred import ResponseWriter
from api.streams.hub import HUB
from api.streams.reads import for_play, in_thread, read
from api.streams.watchers import Client, Watcher
from games.record.views import Reader
from games.refusal import Refusal
from server.announcements import Topic
from server.chat.feed import news
from server.database import DATABASE_DOWN, clock
from server.matches.reads import feed
from server.matches.reads.feed import FeedRequest, Update

logger = logging.getLogger(__name__)

QUIET_SECONDS = 15
RETRY = b"retry: 1000\n\n"
_ENDED_KEPT = 1000


def is_answer(update: Update, after: int | None) -> bool:
    """Whether a long poll need wait no longer."""
    return update.to_act or update.ended if after is None else update.version > after


async def wait(
    writer: ResponseWriter, client: Client, match: str, want: FeedRequest, after: int | None, seconds: float
) -> None:
    end, topic = time.monotonic() + seconds, Topic("match", match)
    with HUB.watching(Watcher(client, topic)) as watcher:
        while True:
            update = await read(match, want)
            if is_answer(update, after) or watcher.closed or time.monotonic() >= end:
                break
            watcher.seen[topic] = update.version
            await watcher.changes(end - time.monotonic())
    await writer.answer(update.match)


async def follow_match(
    writer: ResponseWriter,
    client: Client,
    match: str,
    want: FeedRequest,
    chat: bool,
    ping: bool,
    first: list[Update],
) -> None:
    """`first` holds the update to begin with. The list is emptied, since a stream lasts."""
    topic = Topic("match", match)
    with HUB.watching(Watcher(client, topic, chat=chat)) as watcher:

        async def deliver(update: Update) -> bool:
            events = [frame(b"event", event, version) for version, event in update.events]
            opening = b"" if writer.started else RETRY
            await writer.write(b"".join([opening, *events, frame(b"match", update.match, update.version)]))
            watcher.seen[topic] = update.version
            return update.ended

        # The match may have moved on since that update was read.
        HUB.look_at(match)
        ended = await deliver(first.pop())
        while not ended and await _next_changes(writer, watcher, ping):
            # If the database is down, the hub's poll tells of the change again once it is back.
            with suppress(*DATABASE_DOWN):
                ended = await deliver(await read(match, want._replace(after=watcher.seen[topic])))
    await writer.write(b"", more=False)


async def follow_account(
    writer: ResponseWriter, client: Client, since: datetime, labels: bool, chat: bool, ping: bool
) -> None:
    assert client.account is not None
    want = FeedRequest(Reader(client.account), client.token, as_left=True, labels=labels)
    ended: deque[Topic] = deque()
    with HUB.watching(Watcher(client, since=since, chat=chat)) as watcher:

        async def deliver(topic: Topic) -> None:
            match = topic.id
            try:
                update = await read(match, want)
            except (Refusal, *DATABASE_DOWN):
                raise
            except Exception:
                # One game's fault must not cut the account off from its other matches.
                logger.exception("The match %s cannot be shown", match)
                [(_, watcher.seen[topic])] = await in_thread(feed.versions, [match])
                return
            if update.seated or topic in watcher.seen:
                await writer.write(frame(b"match", update.match))
            watcher.seen[topic] = update.version
            if update.ended or not update.seated:
                ended.append(topic)
            if len(ended) > _ENDED_KEPT:
                watcher.seen.pop(ended.popleft(), None)

        opened = clock.now()
        current = await for_play(feed.matches_of, [client.account], since)
        await writer.write(RETRY)
        for membership in current:
            await deliver(Topic("match", membership.match))
        del current
        await writer.write(frame(b"ready", msgspec.json.encode({"server_time": opened})))
        while changed := await _next_changes(writer, watcher, ping):
            with suppress(*DATABASE_DOWN):
                for topic in changed:
                    await deliver(topic)
    await writer.write(b"", more=False)


async def _next_changes(writer: ResponseWriter, watcher: Watcher, ping: bool) -> list[Topic]:
    """Wait for matches to change, passing on any chat meanwhile. Empty once the stream must end."""
    while (changed := await watcher.changes(QUIET_SECONDS)) or not watcher.closed:
        if not changed:
            await writer.write(sign_of_life(ping))
        for topic in changed:
            if topic.kind == "chat":
                with suppress(*DATABASE_DOWN):
                    await _deliver_chat(writer, watcher, topic)
        if matches := [each for each in changed if each.kind == "match"]:
            return matches
    return []


async def _deliver_chat(writer: ResponseWriter, watcher: Watcher, topic: Topic) -> None:
    account, token, _ = watcher.client
    assert account is not None
    assert token is not None
    assert watcher.chat_since is not None
    fresh, last = await in_thread(
        news, account, token, topic.id, watcher.seen.get(topic, 0), watcher.chat_since
    )
    for message in fresh:
        await writer.write(frame(b"chat", msgspec.json.encode(show_message(message))))
    watcher.seen[topic] = last


def sign_of_life(ping: bool) -> bytes:
    """What a quiet stream sends, so that neither a proxy nor its client takes it for dead."""
    return frame(b"ping", b"{}") if ping else b": still here\n\n"


def frame(name: bytes, data: bytes, id: int | str | None = None) -> bytes:
    return b"%sevent: %s\ndata: %s\n\n" % (b"" if id is None else f"id: {id}\n".encode(), name, data)
