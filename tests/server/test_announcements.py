import asyncio
import json

import httpx
import psycopg
import pytest

from server import announcements
from server.announcements import CHANNEL, Announcement, Topic
from tests.rigs.proxy import Proxy
from tests.support.database import django_on


@pytest.mark.slow
def test_a_connection_that_has_gone_silent_is_replaced(databases, django_db_blocker, monkeypatch):
    monkeypatch.setattr(announcements, "_CHECK_SECONDS", 0.5)

    async def hear(changes, match, announcer):
        while True:
            change = asyncio.ensure_future(anext(changes))
            while not change.done():
                announcer.execute(
                    "SELECT pg_notify(%s, %s)", [CHANNEL, json.dumps([["match", match], 1, []])]
                )
                await asyncio.wait([change], timeout=0.1)
            if change.result().topic.id == match:
                return change.result()

    async def listen_through(proxy, announcer):
        changes = announcements.listen()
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
        assert asyncio.run(asyncio.wait_for(listen_through(proxy, announcer), 60)) == (
            ("match", "after"),
            1,
            (),
        )


def test_many_changes_of_crowded_matches_all_arrive(committed_db):
    accounts = tuple(f"{seat:020}" for seat in range(9))
    sent = [Announcement(Topic("match", f"{number:020}"), 10**6, accounts) for number in range(200)]
    with psycopg.connect(committed_db, autocommit=True) as listener:
        listener.execute(f"LISTEN {CHANNEL}")
        announcements.notify(sent)
        listener.execute("SELECT 1")
        payloads = [each.payload for each in listener.notifies(timeout=0.5)]
    assert [each for payload in payloads for each in announcements._decoder.decode_lines(payload)] == sent
