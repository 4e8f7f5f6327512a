import asyncio

import httpx
import psycopg
import pytest

from games.server.matches.reads import listening
from games.server.matches.storage.announcements import CHANNEL
from tests.rigs.proxy import Proxy
from tests.support.database import django_on

pytestmark = pytest.mark.slow


def test_a_connection_that_has_gone_silent_is_replaced(databases, django_db_blocker, monkeypatch):
    monkeypatch.setattr(listening, "_CHECK_SECONDS", 0.5)

    async def hear(changes, match, announcer):
        while True:
            change = asyncio.ensure_future(anext(changes))
            while not change.done():
                announcer.execute("SELECT pg_notify(%s, %s)", [CHANNEL, f"{match} 1"])
                await asyncio.wait([change], timeout=0.1)
            if change.result().match == match:
                return change.result()

    async def listen_through(proxy, announcer):
        changes = listening.changes()
        await hear(changes, "before", announcer)
        proxy.swallow()
        proxy.forward_new_connections()
        return await hear(changes, "after", announcer)

    url = httpx.URL(databases.postgres.url())
    with (
        Proxy(url.port) as proxy,
        django_on(str(url.copy_with(port=proxy.port)), django_db_blocker),
        psycopg.connect(str(url), autocommit=True) as announcer,
    ):
        assert asyncio.run(asyncio.wait_for(listen_through(proxy, announcer), 60)) == ("after", 1, ())
