"""Telling the streams of every web process that something has changed.

An announcement is sent after the commit, from a thread of its own, and may be lost. Streams also poll, so
that costs only time.
"""

import asyncio
from collections.abc import AsyncIterator, Collection, Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, Literal, NamedTuple

import msgspec
import psycopg
from django.conf import settings
from django.db import connection
from psycopg.conninfo import conninfo_to_dict

from events.background import BackgroundSender
from events.connections import OPTIONS
from events.sql import after_commit, drop_dead_connection, query

CHANNEL = "tatami_changes"
_PAYLOAD_BYTES = 7999
"""The most that Postgres takes in one notification."""
_RECONNECT_SECONDS = 0.25
_CHECK_SECONDS = 2.0


class Topic(NamedTuple):
    kind: Literal["match", "chat", "tournament", "feed"]
    id: str
    """A chat has the id of its match."""


class Announcement(NamedTuple):
    topic: Topic
    version: int
    """Of a chat, the number of its last message."""
    accounts: tuple[str, ...]
    """Those whose own streams are to hear of it."""


def announce(topic: Topic, version: int, accounts: Collection[str] = ()) -> None:
    after_commit(partial(_sender.post, Announcement(topic, version, tuple(accounts))))


class CannotListenError(Exception):
    """A pooler may give each statement another session, and `LISTEN` belongs to one."""


async def listen() -> AsyncIterator[Announcement]:
    """Goes on for ever, through restarts of Postgres. What is announced in between is missed."""
    parameters: dict[str, Any] = connection.get_connection_params()
    del parameters["cursor_factory"]
    if direct := settings.TATAMI_DIRECT_DATABASE_URL:
        parameters = OPTIONS | conninfo_to_dict(direct)
    parameters |= {"autocommit": True, "prepare_threshold": None}
    while True:
        with suppress(psycopg.Error, ValueError):
            listener = await _Listener.connect(**parameters)
            try:
                process = await (await listener.execute("SELECT pg_backend_pid()")).fetchone()
                if not direct and process != (listener.info.backend_pid,):
                    raise CannotListenError
                while True:
                    # Said again and again: a proxy can keep a connection open after its far end has gone.
                    await listener.execute(f"LISTEN {CHANNEL}")
                    async for notification in listener.notifies(timeout=_CHECK_SECONDS):
                        for announcement in _decoder.decode_lines(notification.payload):
                            yield announcement
            finally:
                await listener.close()
        await asyncio.sleep(_RECONNECT_SECONDS)


class _Listener(psycopg.AsyncConnection[Any]):
    async def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        return await super().wait(gen, interval, _CHECK_SECONDS if timeout is None else timeout)


def notify(announcements: list[Announcement]) -> None:
    drop_dead_connection()
    for payload in _payloads(msgspec.json.encode(each) + b"\n" for each in announcements):
        query("SELECT pg_notify(%s, %s)", (CHANNEL, payload.decode()))


def _payloads(lines: Iterable[bytes]) -> Iterator[bytes]:
    payload = b""
    for line in lines:
        if len(payload) + len(line) > _PAYLOAD_BYTES:
            yield payload
            payload = b""
        payload += line
    yield payload


_decoder = msgspec.json.Decoder(Announcement)
_sender = BackgroundSender("notifications", notify)
