"""Streams, long polls and workers, on a real server."""

import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psutil
import psycopg
import pytest

from tests.support.live import Remote
from tests.support.matches import BERRY, SHORTEST, play, recorded, seated, timeless, types
from tests.support.stack import wait_until


@pytest.fixture
def ada(server):
    return Remote(server.url)


@pytest.fixture
def ben(server):
    return Remote(server.url)


def until_match(stream):
    """The next batch's events, and the match that follows them."""
    events = []
    while (message := next(stream)).event == "event":
        assert message.id == message.data["version"]
        events.append(message.data)
    return events, message.data


def open_streams(stack):
    text = Remote(stack.url, sign_up=False).send("GET", f"{stack.url}/metrics").text
    return float(
        next(line for line in text.splitlines() if line.startswith("tatami_open_streams ")).split()[1]
    )


@pytest.mark.parametrize("game", SHORTEST)
def test_a_guest_finishes_a_match_with_the_workers_ai(ada, game):
    match = ada.create(game, ["me", "ai:easy"])
    while (match := ada.read(match, "/wait"))["status"] == "running":
        ada.act(match)
    assert match["result"]["reason"] == "completed"
    assert {event["by"] for event in ada.events(match) if event["seat"] == 1} == {"ai"}


def test_a_match_that_its_player_walks_away_from_is_finished_by_timeouts(ada):
    match = ada.act(ada.read(ada.create(seats=["me", "ai:easy"], clock={"move_seconds": 2}), "/wait"))
    with ada.stream(f"/matches/{match['id']}/stream?after={match['version']}") as stream:
        *messages, last = stream
    assert "timeout" in {message.data.get("by") for message in messages}
    assert (last.data["result"]["winners"], last.data["seats"][0]["status"]) == ([1], "forfeited")


def test_what_is_streamed_equals_what_is_fetched(server, ada, ben):
    match = seated(ada, ben)
    viewers = [ada, ben, Remote(server.url, sign_up=False)]
    with ExitStack() as stack:
        streams = [stack.enter_context(v.stream(f"/matches/{match['id']}/stream?after=0")) for v in viewers]
        seen = [[] for _ in viewers]
        for _ in range(6):
            for viewer, stream, so_far in zip(viewers, streams, seen, strict=True):
                events, streamed = until_match(stream)
                so_far += events
                assert (so_far, timeless(streamed)) == (viewer.events(match), timeless(viewer.read(match)))
            play(match, ada, ben)


def test_a_stream_that_drops_after_every_event_misses_and_repeats_nothing(ada):
    match = ada.create(BERRY, ["ai:easy"], options={"difficult": True})
    path, events = f"/matches/{match['id']}/stream?after=0", []
    while "finished" not in types(events):
        with ada.stream(path, {"Last-Event-ID": str(len(events))}) as stream:
            events.append(next(message.data for message in stream if message.event == "event"))
    assert events == ada.events(match)
    assert ada.send("GET", path, headers={"Last-Event-ID": str(len(events))}).status_code == 204


def test_a_stream_of_an_ended_match_sends_it_and_closes(ada):
    match = recorded(ada)
    with ada.stream(f"/matches/{match['id']}/stream") as stream:
        assert [(message.event, message.id) for message in stream] == [("match", match["version"])]


def test_a_long_poll_waits_for_a_version_or_a_turn_or_its_timeout(server, ada, ben):
    match = seated(ada, ben, game=BERRY)
    assert ben.read(match, "/wait?timeout=0.05")["version"] == match["version"]
    with ThreadPoolExecutor() as pool:
        version = pool.submit(ben.read, match, f"/wait?after={match['version']}")
        turn = pool.submit(ben.read, match, "/wait")
        wait_until(lambda: open_streams(server) >= 2)
        moved = ada.act(match)
        assert version.result()["version"] == moved["version"]
        play(moved, ada, until=lambda match: match["to_act"] == 1)
        assert turn.result()["legal_actions"]


def test_the_account_stream_tells_of_every_match_that_seats_or_invites(ada, ben):
    old, missed = (ada.do(ada.create(), "resign") for _ in range(2))
    running, _ = ada.create(), ben.create(visibility="public")
    with ada.stream(f"/me/stream?since={missed['ended_at'].replace('Z', '+00:00')}") as stream:
        assert [next(stream).data["id"] for _ in range(2)] == [missed["id"], running["id"]]
        assert next(stream).event == "ready"
        invitation = ben.create(seats=["me", f"@{ada.username}"], visibility="private")
        assert next(stream).data["seats"][1]["status"] == "invited"
        joined = ada.do(invitation, "join")
        assert timeless(next(stream).data) == timeless(joined)
        ben.do(invitation, "resign")
        assert next(stream).data["status"] == "aborted"
        table = ben.create(seats=["me", "link", "link"], visibility="private")
        for verb, body, seats in (("join", {"invite": table["invite"]}, [1]), ("leave", None, [])):
            ada.do(table, verb, body)
            assert next(stream).data["your_seats"] == seats
    assert old["ended_at"] < missed["ended_at"]


def test_a_ticket_opens_a_stream_and_revoking_its_token_ends_it(server, ada):
    match = ada.create(visibility="private")
    ticket = ada.post("/stream-tickets")["ticket"]
    browser = Remote(server.url, sign_up=False)
    with (
        browser.stream(f"/matches/{match['id']}/stream?ticket={ticket}") as one,
        ada.stream("/me/stream") as other,
    ):
        assert next(one).data["your_seats"] == [0, 1]
        assert [next(other).event for _ in range(2)] == ["match", "ready"]
        ada.post("/logout")
        assert (list(one), list(other)) == ([], [])


def test_a_stream_from_a_seat_that_was_given_up_shows_nothing_of_its_next_holder(server, ada, ben):
    match = ada.create(seats=["me", "open", "open"])
    ben.do(match, "join")
    with ben.stream(f"/matches/{match['id']}/stream?seat=1") as stream:
        next(stream)
        ben.do(match, "leave")
        for _ in range(2):
            Remote(server.url).do(match, "join")
        assert list(stream) == []


def test_a_change_whose_notification_is_lost_arrives_all_the_same(server, ada):
    match = ada.create()
    with ada.stream(f"/matches/{match['id']}/stream") as one, ada.stream("/me/stream") as other:
        next(one), next(other), next(other)
        with psycopg.connect(server.database_url, autocommit=True) as database:
            ended = database.execute(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
                " WHERE datname = current_database() AND query = 'LISTEN tatami_changes'"
            )
            assert ended.fetchall()
        moved = ada.act(match)
        assert until_match(one)[1]["version"] == next(other).data["version"] == moved["version"]


def test_many_streams_take_no_threads_or_connections_and_moves_go_on(server, ada):
    match = ada.create()
    request = f"GET /api/v1/matches/{match['id']}/stream HTTP/1.1\r\nHost: tatami\r\n\r\n".encode()
    before = open_streams(server)
    with ExitStack() as stack:
        clients = [
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 60)) for _ in range(200)
        ]
        for client in clients:
            client.sendall(request)
        wait_until(lambda: open_streams(server) >= 200)
        awaited = f"id: {ada.act(match)['version']}\nevent: event".encode()
        for client in clients:
            received = b""
            while awaited not in received:
                received += client.recv(65536)
        assert max(child.num_threads() for child in psutil.Process(server.pid("web")).children()) < 40
        with psycopg.connect(server.database_url) as database:
            [(connections,)] = database.execute(
                "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
            )
        assert connections < 50
    wait_until(lambda: open_streams(server) <= before, what="closed streams to be forgotten")


def test_streams_have_a_quota(start_stack):
    stack = start_stack(env={"TATAMI_RATE_LIMITS": "on"}, parts=["web"])
    ada = Remote(stack.url)
    request = f"GET /api/v1/me/stream HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {ada.token}\r\n\r\n"
    with ExitStack() as sockets:
        for _ in range(250):
            client = sockets.enter_context(socket.create_connection(("127.0.0.1", stack.port), 60))
            client.sendall(request.encode())
            assert client.recv(12) == b"HTTP/1.1 200"
        refused = ada.send("GET", "/me/stream")
        assert (refused.json()["code"], refused.headers["Access-Control-Allow-Origin"]) == (
            "quota_exceeded",
            "*",
        )


def test_bodies_of_any_framing_and_size_get_an_answer(ada):
    headers = {"Authorization": f"Bearer {ada.token}", "Content-Type": "text/plain; charset=nonsense"}
    chunks = iter([b'{"game": "ninjato",', b' "seats": ["me", "me"]}'])
    assert ada.http.post(f"{ada.base}/matches", content=chunks, headers=headers).status_code == 201
    assert ada.refused("POST", "/matches", b"[" * 100_000)["code"] == "too_large"
    assert ada.refused("POST", "/imports", b" " * (4 * 2**20 + 1))["code"] == "too_large"
    assert ada.send("HEAD", "/me/stream").status_code == 200


def test_bulk_exports_are_streamed(ada):
    ended = [ada.do(ada.create(), "resign")["id"] for _ in range(12)]
    text = ada.send("GET", "/exports?mine=true").text
    assert [line[7:27] for line in text.splitlines()] == ended
