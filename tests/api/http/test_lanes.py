"""The gateway and its lanes, in this process, with views that are held until the test lets them go."""

import asyncio
import json
import sys
import threading
from collections import Counter
from typing import NamedTuple, get_args

import psycopg
import pytest
from django.conf import settings
from django.urls import get_resolver

from api import games, records
from api.http import bodies, gateway, moves, outgoing
from api.http.lanes import FairQueue, Lane, Sender
from api.http.operation import Cost, cost_of
from events import store
from games.refusal import Refusal
from server import hurry, plug_ins
from server.matches.commands import playing
from server.matches.reads import listing, queries
from server.matches.storage import checkpoints, log, service_time, snapshots
from tests.support.client import Api
from tests.support.fixtures import sign_up
from tests.support.matches import SHORTEST, recorded, run_workers
from tests.support.packages import example, plugged_in

MEGABYTE = 2**20


class Answer(NamedTuple):
    status: int
    body: dict
    headers: dict


class Call:
    """A request through ASGI. Its body is declared to have `length`, of which only `body` ever comes."""

    def __init__(self, app, method, path, who=None, body=b"", length=None):
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        headers = {"host": "tatami", "content-length": str(length or len(body))}
        headers |= {"authorization": f"Bearer {who.token}"} if who else {}
        path, _, query = (path if path in outgoing.PROBES else "/api/v1" + path).partition("?")
        scope = {
            "method": method,
            "raw_path": path.encode(),
            "query_string": query.encode(),
            "scheme": "http",
        }
        scope |= {"server": ("tatami", 80), "client": ("192.0.2.1", 1)}
        scope["headers"] = [(name.encode(), value.encode()) for name, value in headers.items()]
        self._incoming = asyncio.Queue()
        self._incoming.put_nowait({"type": "http.request", "body": body, "more_body": bool(length)})
        self.answer = asyncio.Future()
        self.read_before_answer = self.read_cancelled = False
        self.task = asyncio.create_task(app(scope, self._receive, self._send))

    def __await__(self):
        return asyncio.wait_for(asyncio.shield(self.answer), 60).__await__()

    def hang_up(self):
        self._incoming.put_nowait({"type": "http.disconnect"})

    async def _receive(self):
        self.read_before_answer |= not self.answer.done()
        try:
            return await self._incoming.get()
        except asyncio.CancelledError:
            self.read_cancelled = True
            raise

    async def _send(self, message):
        if "status" in message:
            self._start = message
        elif not self.answer.done():
            body = None if message.get("more_body") else json.loads(message["body"])
            headers = {name.decode(): value.decode() for name, value in self._start["headers"]}
            self.answer.set_result(Answer(self._start["status"], body, headers))


@pytest.fixture
def app(committed_db):
    return gateway.Gateway()


@pytest.fixture
def hold(monkeypatch):
    """`hold(module, name)` makes a function wait for `hold.release()`, and then refuse."""
    released = threading.Event()

    def held(*_, **__):
        hold.calls += 1
        released.wait(60)
        raise Refusal("not_found", "Released.")

    def hold(module, name):
        monkeypatch.setattr(module, name, held)

    hold.calls, hold.release = 0, released.set
    yield hold
    released.set()


def acting(app, player, match, action=None):
    move = {"version": match["version"], "action": action or match["legal_actions"][0]}
    return Call(app, "POST", f"/matches/{match['id']}/actions", player, move)


def test_every_route_and_page_declares_a_cost():
    for pattern in get_resolver().url_patterns:
        view = getattr(pattern.callback, "view_class", None)
        methods = [name for name in view.http_method_names if hasattr(view, name)] if view else ["get"]
        for method in methods:
            assert cost_of(pattern.callback, method.upper()) in get_args(Cost), (method, pattern.name)


def test_addresses_take_turns_and_so_do_the_tokens_of_each():
    queue = FairQueue(room=3)
    for item in ("a1", "a1", "a1", "a2", "b1"):
        queue.put(Sender(*item), item)
    assert queue.take({Sender(*"a1"), Sender(*"a2"), Sender(*"b1")}) is None
    assert [item for _, item in iter(queue.take, None)] == ["a1", "b1", "a2", "a1", "a1"]


def test_a_queue_is_bounded_and_keeps_room_for_those_with_nothing_in_it():
    queue = FairQueue(room=2)

    def put(address, token):
        try:
            return queue.put(Sender(address, token), None)
        except Refusal as refusal:
            return refusal.code

    assert [put("a", "1") for _ in range(3)] == [None, None, "rate_limited"]
    assert Counter(put("a", str(token)) for token in range(2, 12)) == {None: 6, "rate_limited": 4}
    assert Counter(put(str(address), "") for address in range(30)) == {None: 24, "unavailable": 6}


def test_a_burst_of_reads_delays_nobody_else_and_what_is_abandoned_is_dropped(app, hold):
    ada = sign_up("ada")
    match = ada.create()
    hold(queries, "events")

    async def run():
        burst = [Call(app, "GET", f"/matches/{match['id']}/events?include=state") for _ in range(1030)]
        assert (await acting(app, ada, match)).status == 200
        assert (await Call(app, "GET", f"/matches/{match['id']}", ada)).status == 200
        shed = [call.answer.result() for call in burst if call.answer.done()]
        assert {(each.status, each.headers["retry-after"]) for each in shed} == {(429, "1")}
        assert len(shed) == 1030 - 1024 - 1
        for call in burst:
            call.hang_up()
        await asyncio.gather(*(call.task for call in burst[1:]))
        hold.release()
        assert (await Call(app, "GET", f"/matches/{match['id']}")).status == 200

    asyncio.run(run())
    assert hold.calls == 1


def test_a_stream_that_waited_in_a_lane_never_cancels_a_read_of_its_client(app, monkeypatch):
    ada = sign_up("ada")
    match = ada.create()
    monkeypatch.setattr(Lane, "has_queue", True)

    async def run():
        stream = Call(app, "GET", f"/matches/{match['id']}/stream?after=0", ada)
        assert (await stream).status == 200
        stream.hang_up()
        await stream.task
        assert not stream.read_cancelled

    asyncio.run(run())


def test_a_move_that_has_waited_too_long_is_not_worked(app, hold, monkeypatch):
    ada = sign_up("ada")
    match = ada.create()
    hold(playing, "act")
    monkeypatch.setattr(moves, "PATIENCE_SECONDS", -1)

    async def run():
        return await acting(app, ada, match)

    assert (asyncio.run(run()).body["code"], hold.calls) == ("unavailable", 0)


@pytest.mark.parametrize(
    ("path", "module", "name"),
    [("/games/ninjato/editions", games, "read_edition"), ("/imports", records.imports, "store")],
)
def test_files_that_take_long_delay_no_login_read_or_move(app, hold, path, module, name):
    ada, *senders = map(sign_up, ("ada", "ben", "cleo", "dan"))
    match = ada.create()
    hold(module, name)

    async def run():
        uploads = [Call(app, "POST", path, sender, {}) for sender in senders]
        while hold.calls < 2:
            await asyncio.sleep(0.01)
        assert (await Call(app, "POST", "/accounts", body={})).status == 201
        assert (await Call(app, "GET", f"/matches/{match['id']}", ada)).status == 200
        assert (await acting(app, ada, match)).status == 200
        hold.release()
        answers = await asyncio.gather(*uploads)
        assert {each.headers["ratelimit"].split(";")[1] for each in answers} <= {"r=19", "r=29"}

    asyncio.run(run())


def test_route_token_and_length_are_checked_before_a_file_is_read(app):
    ada = sign_up("ada")

    async def run():
        for path, who, length, status in [
            ("/nowhere", None, 4 * MEGABYTE, 404),
            ("/imports", None, 4 * MEGABYTE, 401),
            ("/imports", Api("unknown"), 4 * MEGABYTE, 401),
            ("/imports", ada, 1000 * MEGABYTE, 413),
            ("/matches", ada, 1000 * MEGABYTE, 413),
            ("/matches/x/actions", ada, MEGABYTE, 413),
        ]:
            call = Call(app, "POST", path, who, b" ", length)
            assert ((await call).status, call.read_before_answer) == (status, False), path

    asyncio.run(run())


def test_unfinished_uploads_are_few_and_end_at_one_deadline(app, monkeypatch):
    ada = sign_up("ada")

    async def run():
        uploads = [Call(app, "POST", "/imports", ada, b" ", 4 * MEGABYTE) for _ in range(5)]
        done, _ = await asyncio.wait([call.answer for call in uploads], return_when="FIRST_COMPLETED")
        assert [answer.result().status for answer in done] == [429]
        monkeypatch.setattr(bodies, "BODY_SECONDS", 0.01)
        assert "did not arrive" in (await Call(app, "POST", "/matches", ada, b" ", 100)).body["detail"]

    asyncio.run(run())


def test_moves_sent_together_each_get_their_own_verdict(app, monkeypatch):
    ada, ben = sign_up("ada"), sign_up("ben")
    good, twice, rivals, illegal, foreign = (ada.create("strawberry-ninja", ["me"]) for _ in range(5))

    async def run():
        return await asyncio.gather(
            acting(app, ada, good),
            *(acting(app, ada, twice) for _ in range(2)),
            *(acting(app, ada, rivals, action) for action in rivals["legal_actions"][:2]),
            acting(app, ada, illegal, {"type": "none"}),
            acting(app, ben, foreign),
            acting(app, Api("unknown"), good),
            acting(app, ada, good | {"id": "%00"}),
        )

    answers = asyncio.run(run())
    assert [answer.status for answer in answers] == [200, 200, 200, 200, 409, 400, 403, 401, 400]
    assert [answer.headers.get("idempotent-replayed") for answer in answers[1:3]] == [None, "true"]
    assert [ada.read(match)["version"] for match in (good, twice, rivals, illegal, foreign)] == [
        3,
        3,
        3,
        2,
        2,
    ]


def test_a_locked_match_holds_up_only_its_own_move_which_holds_back_its_deadline(app, committed_db, clock):

    ada = sign_up("ada")
    timed = {"move_seconds": 1, "bank_seconds": 1, "on_timeout": "forfeit"}
    locked = ada.act(ada.create("strawberry-ninja", ["me"], clock=timed))
    other = ada.create("strawberry-ninja", ["me"])

    async def run():
        clock.shift(1.5)
        sent = service_time.now()
        with psycopg.connect(committed_db) as frozen:
            frozen.execute("SELECT FROM snapshot WHERE id = %s FOR UPDATE", [locked["id"]])
            waiting = acting(app, ada, locked)
            assert (await acting(app, ada, other)).status == 200
            clock.shift(0.9)
            await app.moves.beat()
            assert not waiting.answer.done()
            assert (await asyncio.to_thread(service_time.confirmed_until)).at == sent
            await asyncio.to_thread(run_workers)
        return await waiting

    moved = asyncio.run(run()).body
    assert (moved["status"], moved["seats"][0]["bank_seconds"]) == ("running", 0.5)


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_a_game_that_exits_kills_no_thread(app, monkeypatch, method):
    ada = sign_up("ada")
    match = ada.create()

    def call():
        return acting(app, ada, match) if method == "POST" else Call(app, "GET", f"/matches/{match['id']}")

    async def run():
        with monkeypatch.context() as patch:
            patch.setattr(snapshots, "ruleset_for", sys.exit)
            assert [(await call()).status for _ in range(3)] == [500] * 3
        assert (await call()).status == 200

    asyncio.run(run())


def test_a_batch_shares_its_statements_and_each_view_runs_once(app, monkeypatch):
    ada, calls = sign_up("ada"), Counter()
    matches = [ada.create() for _ in range(6)]
    for module, name in ((snapshots, "query"), (store, "append_to_many"), (playing, "act")):
        function = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *given, f=function, n=name: calls.update([n]) or f(*given))

    async def run():
        return await asyncio.gather(*(acting(app, ada, match) for match in [*matches, matches[0]]))

    assert [answer.status for answer in asyncio.run(run())] == [200] * 7
    # The repeated move is not stored, and so loads its match again.
    assert calls == {"query": 2, "append_to_many": 1, "act": 7}


def test_all_that_a_player_needs_is_served_while_the_slower_lanes_are_full(app, hold):
    ada, *others = map(sign_up, ("ada", "ben", "cleo", "dan", "eve", "fay"))
    match, long = ada.act(ada.create()), recorded(others[0], SHORTEST["ninjato"], 10, visibility="public")
    hold(listing, "newest"), hold(checkpoints, "at"), hold(log, "replay")
    slow = ["/matches", f"/matches/{long['id']}?at=3", f"/matches/{long['id']}/events?include=state"]

    async def run():
        calls = [Call(app, "GET", path, other) for path in slow for other in others]
        while hold.calls < settings.TATAMI_WEB_THREADS + 2:
            await asyncio.sleep(0.01)
        for rest in ("", "/events?seat=0", "/wait"):
            assert (await Call(app, "GET", f"/matches/{match['id']}{rest}", ada)).status == 200
        assert (await Call(app, "POST", "/stream-tickets", ada)).status == 201
        for path in (f"/matches/{match['id']}/stream?after=1&seat=0", "/me/stream"):
            stream = Call(app, "GET", path, ada)
            assert (await stream).status == 200
            stream.hang_up()
        assert not any(call.answer.done() for call in calls)
        hold.release()
        await asyncio.gather(*calls)

    asyncio.run(run())


@pytest.mark.parametrize(("senders", "each"), [(4000, 1), (200, 33)])
def test_a_burst_has_room_to_wait(senders, each):
    for name in ("match", "stream", "light"):
        queue = gateway.Gateway()._lanes[name]._queue
        for number in range(senders * each):
            queue.put(Sender(str(number % senders), ""), number)
        assert len(queue) == senders * each


@pytest.mark.parametrize("method", ["decide", "legal_actions", "view"])
def test_a_game_that_loops_holds_up_no_other_match(app, monkeypatch, method):
    monkeypatch.setattr(plug_ins, "SECONDS", 60)
    ada, ben, looping, moved_aside = sign_up("ada"), sign_up("ben"), set(), threading.Event()

    def loop(rules, *args):
        while looping:
            if not hurry.is_on():
                moved_aside.set()
        return getattr(example().AuctionRules, method)(rules, *args)

    async def run():
        stuck = [acting(app, ada, broken), Call(app, "GET", f"/matches/{broken['id']}", ada)]
        while not moved_aside.is_set():
            await asyncio.sleep(0.01)
        assert (await acting(app, ben, sound)).status == 200
        assert (await Call(app, "GET", f"/matches/{sound['id']}", ben)).status == 200
        await app.moves.beat()
        assert not stuck[0].answer.done()
        looping.clear()
        assert [(await call).status for call in stuck] == [200, 200]

    with plugged_in(**{method: loop}):
        broken, sound = ada.create("auction"), ben.create()
        looping.add(True)
        asyncio.run(run())
