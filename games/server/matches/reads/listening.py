"""Hearing of changes to matches, whichever process made them."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

import psycopg
from django.db import connection

from games.server.matches.storage.announcements import CHANNEL, Change

_RECONNECT_SECONDS = 0.25
_CHECK_SECONDS = 2.0


class _Listener(psycopg.AsyncConnection[Any]):
    async def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        return await super().wait(gen, interval, _CHECK_SECONDS if timeout is None else timeout)


async def changes() -> AsyncIterator[Change]:
    """Goes on for ever, through restarts of Postgres. What is announced in between is missed."""
    parameters: dict[str, Any] = connection.get_connection_params() | {"autocommit": True}
    del parameters["cursor_factory"]
    while True:
        with suppress(psycopg.Error, ValueError):
            listener = await _Listener.connect(**parameters)
            try:
                while True:
                    # Said again and again: a proxy can keep a connection open after its far end has gone.
                    await listener.execute(f"LISTEN {CHANNEL}")
                    async for notification in listener.notifies(timeout=_CHECK_SECONDS):
                        for line in notification.payload.splitlines():
                            yield Change.parse(line)
            finally:
                await listener.close()
        await asyncio.sleep(_RECONNECT_SECONDS)
