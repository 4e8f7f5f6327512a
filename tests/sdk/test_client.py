"""What the client does when the network or the server lets it down."""

import itertools
import pickle
import subprocess
import sys
import threading

import httpx
import pytest
from tatami_client import Client, TatamiError
from tatami_client.connection import read_events

from tests.support.bots import new_player

OK = httpx.Response(200, json={"id": "m"})
LOST = httpx.ReadError("reset")
REFUSED = httpx.ConnectError("refused")


def problem(status, code, **headers):
    return httpx.Response(status, json={"code": code, "detail": "Why."}, headers=headers)


@pytest.fixture
def pauses(monkeypatch):
    """The waits that the client asked for, which take no time."""
    asked = []
    monkeypatch.setattr(threading.Event, "wait", lambda _, seconds: asked.append(seconds))
    return asked


def scripted(*answers, url="http://tatami.test", **options):
    requests, script = [], iter(answers)

    def answer(request):
        requests.append(request)
        if isinstance(step := next(script), Exception):
            raise step
        return step

    return Client(url, "secret", transport=httpx.MockTransport(answer), **options), requests


def test_a_creation_is_repeated_under_one_key_and_the_next_has_another(pauses):
    client, requests = scripted(LOST, problem(503, "unavailable"), OK, OK)
    for _ in range(2):
        assert client.create_match(game="ninjato", seats=["me", "ai"]) == {"id": "m"}
    keys = [request.headers["Idempotency-Key"] for request in requests]
    assert keys[0] == keys[1] == keys[2] != keys[3]


def test_a_move_is_repeated_exactly(pauses):
    client, requests = scripted(LOST, httpx.Response(502, text="<html>"), REFUSED, OK)
    client.act({"id": "m", "version": 7}, {"type": "pass"})
    assert len(requests) == 4
    assert {request.content for request in requests} == {b'{"version":7,"action":{"type":"pass"}}'}


def test_what_may_have_happened_and_has_no_key_is_not_repeated(pauses):
    client, requests = scripted(REFUSED, problem(429, "rate_limited"), LOST, OK)
    with pytest.raises(TatamiError, match=r"unreachable: No answer from tatami\.test"):
        client.create_bot("adabot")
    assert len(requests) == 3


def test_retry_after_is_honoured(pauses):
    client, _ = scripted(problem(429, "rate_limited", **{"Retry-After": "7"}), OK)
    client.me()
    assert 7 <= pauses[0] < 7.2


def test_a_wait_beyond_the_clients_patience_is_an_error_at_once(pauses):
    client, _ = scripted(problem(429, "rate_limited", **{"Retry-After": "600"}))
    with pytest.raises(TatamiError) as raised:
        client.me()
    assert (raised.value.code, raised.value.status, pauses) == ("rate_limited", 429, [])


def test_a_refusal_is_raised_with_its_code_and_survives_pickling():
    client, _ = scripted(problem(409, "stale_version"))
    with pytest.raises(TatamiError) as raised:
        client.act({"id": "m", "version": 7}, {"type": "pass"})
    copy = pickle.loads(pickle.dumps(raised.value))
    assert (str(copy), copy.status) == ("stale_version: Why.", 409)


@pytest.mark.parametrize("status", [200, 301, 404])
def test_another_kind_of_server_is_named_as_such(status):
    client, _ = scripted(httpx.Response(status, text="<html>"))
    with pytest.raises(TatamiError, match=f"answered {status}, but not as a Tatami server"):
        client.me()


@pytest.mark.parametrize("url", ["http://t.test/go", "http://t.test/go/", "http://t.test/go/api/v1/"])
def test_the_url_may_have_a_path_and_a_name_stays_one_segment(url):
    client, requests = scripted(OK, url=url)
    client.player("a/b?c")
    assert str(requests[0].url) == "http://t.test/go/api/v1/players/a%2Fb%3Fc"


def test_a_url_without_a_scheme_is_explained():
    with pytest.raises(ValueError, match="must start with http"):
        Client("localhost:8000")


def test_pages_are_fetched_from_the_clients_own_server():
    client, requests = scripted(
        httpx.Response(
            200, json={"results": [1], "next": "http://inner.test/api/v1/matches?mine=true&cursor=c"}
        ),
        httpx.Response(200, json={"results": [2], "next": None}),
    )
    assert list(client.matches(mine=True)) == [1, 2]
    assert str(requests[1].url) == "http://tatami.test/api/v1/matches?mine=true&cursor=c"


@pytest.mark.parametrize("size", [1, 7, 1000])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_events_are_read_however_they_are_cut(size, newline):
    text = ': hello\n\nevent: match\nid: 3\ndata: {"seed":\ndata: "é\u2028"}\n\n'
    text += 'event: ready\ndata:\n\ndata: {"cut'
    raw = text.replace("\n", newline).encode()
    chunks = [raw[start : start + size] for start in range(0, len(raw), size)]
    assert list(read_events(chunks)) == [("match", {"seed": "é\u2028"}), ("ready", None)]


def test_the_stream_reconnects_until_the_token_is_refused(pauses):
    ready = httpx.Response(200, content=b"event: ready\ndata: {}\n\n")
    client, _ = scripted(
        ready, REFUSED, problem(409, "quota_exceeded"), ready, problem(401, "unauthenticated")
    )
    updates = client.updates()
    assert list(itertools.islice(updates, 2)) == [("ready", {})] * 2
    with pytest.raises(TatamiError, match="unauthenticated"):
        next(updates)


def test_the_sdk_loads_nothing_of_the_server():
    code = "import sys, tatami_client; print(*{name.partition('.')[0] for name in sys.modules})"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "httpx" in loaded
    assert not loaded & {"django", "games", "msgspec", "config"}


def test_every_reading_method_reaches_its_route(server):
    with new_player(server) as client:
        name = client.me()["username"]
        assert client.log_in(name, "a long password")["account"]["username"] == name
        match = client.create_match(game="ninjato", seats=["me", "me"])
        moved = client.act(match, match["legal_actions"][0])

        assert client.match(match["id"], at=match["version"], seat="spectator")["viewer"] is None
        assert [event["version"] for event in client.events(match["id"], match["version"])] == [
            moved["version"]
        ]
        assert "guards" in client.edition("ninjato", match["edition"])
        assert list(client.leaderboard("strawberry-ninja", kind="bot")) == []
        client.leave_queue(client.enter_queue(game="ninjato", players=3, pace="daily")["id"])
        assert list(client.items("/queue")) == []
