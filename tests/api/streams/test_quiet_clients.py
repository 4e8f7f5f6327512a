"""What takes many seconds on a real server, with those seconds shortened."""

import asyncio

import pytest
from django.http import HttpResponse

from api.http import deferred
from api.http.deferred import HangUp, ResponseWriter
from api.http.gateway import _until_gone
from api.streams import following
from api.streams.hub import HUB
from api.streams.watchers import Client
from games.record.views import Reader
from server.matches.reads.feed import FeedRequest, Update


def follow(monkeypatch, send, receive, ping=False):
    def update(version):
        return Update(version, "", False, False, False, [], b"{}")

    async def read(match, want):
        return update(want.after + 1)

    monkeypatch.setattr(following, "read", read)
    monkeypatch.setattr(HUB, "look_at", lambda match: None)

    async def stream(writer):
        client, want = Client(None, None, "somewhere"), FeedRequest(Reader(), None)
        await following.follow_match(writer, client, "match", want, False, ping, [update(2)])

    async def until_gone():
        await _until_gone(
            ResponseWriter(send, HttpResponse(), []), stream, "request", HangUp(receive).watch()
        )

    asyncio.run(until_gone())


@pytest.mark.parametrize(
    ("ping", "sign"), [(False, b": still here\n\n"), (True, b"event: ping\ndata: {}\n\n")]
)
def test_a_quiet_stream_gets_comments_or_pings(monkeypatch, ping, sign):
    assert following.QUIET_SECONDS == 15
    monkeypatch.setattr(following, "QUIET_SECONDS", 0.001)
    sent, enough = [], asyncio.Event()

    async def send(message):
        sent.append(message.get("body"))
        if len(sent) == 4:
            enough.set()

    async def receive():
        await enough.wait()
        return {"type": "http.disconnect"}

    follow(monkeypatch, send, receive, ping)
    assert sent[2:4] == [sign] * 2


def test_a_client_that_stops_reading_is_given_up_and_nothing_piles_up_for_it(monkeypatch):
    monkeypatch.setattr(deferred, "STALLED_SECONDS", 0.01)
    written = []

    async def send(message):
        if "body" in message:
            written.append(message)
            [watcher] = HUB._watchers()
            for version in range(1000):
                watcher.tell("match", version)
            assert len(watcher._changed) == 1
            await asyncio.Event().wait()

    follow(monkeypatch, send, asyncio.Event().wait)
    assert (len(written), HUB._watchers()) == (1, [])
