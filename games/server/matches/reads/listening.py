"""Hearing of changes to matches, whichever process made them."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

import psycopg
from django.db import connection

from games.server.matches.storage.announcements import CHANNEL, Change

_RECONNECT_SECONDS = 0.25


async def changes() -> AsyncIterator[Change]:
    """Goes on for ever, through restarts of Postgres. What is announced in between is missed."""
    parameters: dict[str, Any] = connection.get_connection_params() | {"autocommit": True}
    del parameters["cursor_factory"]
    while True:
        with suppress(psycopg.Error, ValueError):
            async with await psycopg.AsyncConnection.connect(**parameters) as listener:
                await listener.execute(f"LISTEN {CHANNEL}")
                async for notification in listener.notifies():
                    for line in notification.payload.splitlines():
                        yield Change.parse(line)
        await asyncio.sleep(_RECONNECT_SECONDS)
