"""What holds for every route: how bodies and parameters are read, and what errors look like."""

import base64
import json
from collections import defaultdict

import pytest
from django.db import OperationalError

from api.resources import RESOURCES
from server.matches.reads import queries

GOOD = b'{"game": "ninjato", "seats": ["me", "me"]%s}'
BAD_BODIES = [
    (GOOD % rb', "seed": "a\u0000"', 400, "NUL"),
    (GOOD % rb', "seed": "\ud800"', 400, "surrogate"),
    (GOOD % rb', "\ud800": 1', 400, "surrogate"),
    (GOOD % b', "seed": 1e999', 400, "finite"),
    (GOOD % b', "seed": NaN', 400, "NaN"),
    (GOOD % (b', "seed": ' + b"9" * 5000), 400, "2^53"),
    (GOOD % b', "game": "ninjato"', 400, "twice"),
    (GOOD % b', "seed": "\xff"', 400, "UTF-8"),
    (b"{'game': 1}", 400, "JSON"),
    (b"[" * 33 + b"]" * 33, 413, "nested"),
    (b"[" * 60_000, 413, "nested"),
    (b" " * (4 * 2**20 + 1), 413, "KiB"),
]


def paths(method):
    routes = (route for routes in RESOURCES.values() for route in routes if hasattr(route.view, method))
    values = defaultdict(lambda: "x", game="ninjato", name="ada")
    return [route.path.format_map(values) for route in routes]


@pytest.mark.parametrize(("body", "status", "cause"), BAD_BODIES, ids=range(len(BAD_BODIES)))
def test_hostile_json_is_refused_with_its_cause_by_every_route(ada, no_limits, body, status, cause):
    for method in ("post", "patch", "delete"):
        for path in paths(method):
            # A mail program sends this one a form, which is not read.
            if path.startswith("/unsubscribe/"):
                continue
            problem = ada.refused(method.upper(), path, body)
            if path.endswith("/editions"):
                assert problem["code"] in ("invalid_edition", "too_large")
            else:
                assert (problem["status"], cause in problem["detail"]) == (status, True), (path, problem)


@pytest.mark.parametrize("query", ["colour=red", "limit=1&limit=2", "limit=%00", "%ff=1", "a=1&" * 2000])
def test_every_route_refuses_a_query_that_it_does_not_understand(ada, no_limits, query):
    for path in paths("get"):
        assert ada.refused("GET", f"{path}?{query}")["code"] == "invalid_request", path


def cursor(value):
    return base64.urlsafe_b64encode(json.dumps(value).encode()).decode()


@pytest.mark.parametrize(
    "path",
    [
        *(
            f"/matches/{{id}}?at={at}"
            for at in ("0", "-1", "x", "1.5", "99", "9" * 30, "9" * 5000, "", "null")
        ),
        *(f"/matches/{{id}}?seat={seat}" for seat in ("2", "-1", "one", "0%0A", "%D9%A0", "")),
        *(f"/matches/{{id}}/events?{q}" for q in ("limit=0", "limit=201", "after=-1", "include=secrets")),
        *(f"/matches/{{id}}/wait?timeout={seconds}" for seconds in ("61", "-1", "nan", "inf")),
        *(
            f"/me/stream?since={time}"
            for time in ("today", "2030-01-01T00:00:00", "0001-01-01T00:00:00%2B23:00")
        ),
        *(
            f"/matches?cursor={text}"
            for text in ("x", "%E2%82%AC", cursor(1), cursor(["2030-01-01T00:00:00Z", "\0"]))
        ),
        f"/matches?cursor={cursor(['9999-12-31T23:59:59-23:59', 'a'])}",
        "/matches?status=over",
        "/matches?game=chess",
        "/exports?game=chess",
        "/exports?after=x",
    ],
)
def test_a_malformed_parameter_is_a_400(ada, path):
    assert ada.refused("GET", path.format(id=ada.create()["id"]))["code"] == "invalid_request"


@pytest.mark.parametrize("id", ["x", "%00", "%ff", "%ED%A0%80", "a" * 5000, "'%3B--", "%0A"])
def test_a_malformed_id_is_a_400_or_404(ada, id):
    for path in (f"/matches/{id}", f"/games/{id}", f"/games/ninjato/editions/{id}", f"/players/{id}"):
        assert ada.refused("GET", path)["status"] in (400, 404)


@pytest.mark.parametrize(
    "header", [{"Last-Event-ID": "x"}, {"Last-Event-ID": "-1"}, {"Last-Event-ID": "9" * 99}]
)
def test_a_malformed_last_event_id_is_a_400(ada, header):
    assert ada.refused("GET", f"/matches/{ada.create()['id']}/stream", headers=header)["status"] == 400


def test_a_body_is_json_whatever_its_type_and_may_have_a_bom(ada, client):
    headers = {"Authorization": f"Bearer {ada.token}"}
    body = b"\xef\xbb\xbf" + GOOD % b""
    headers["Content-Type"] = "application/x-www-form-urlencoded"
    assert client.request("POST", "/api/v1/matches/", body, headers).status_code == 201


@pytest.mark.parametrize("accept", ["text/event-stream", "text/html,application/xhtml+xml", "nonsense"])
def test_any_accept_header_is_served(nobody, accept):
    assert nobody.send("GET", "/games", headers={"Accept": accept})["Content-Type"] == "application/json"


def test_unknown_routes_and_methods_are_problems(ada, client):
    assert ada.refused("GET", "/nothing")["code"] == "not_found"
    wrong = ada.send("PUT", "/matches")
    assert (wrong.json()["code"], wrong["Allow"]) == ("method_not_allowed", "GET, HEAD, POST")
    assert client.request("POST", "/healthz").json()["code"] == "method_not_allowed"
    assert client.get("/static/../../../manage.py").json()["code"] == "not_found"


def test_any_origin_may_call_unless_the_operator_lists_some(nobody, settings):
    asked = nobody.send("OPTIONS", "/matches", headers={"Origin": "https://a.example"})
    assert (asked.status_code, asked["Access-Control-Allow-Origin"]) == (204, "*")
    assert "Authorization" in asked["Access-Control-Allow-Headers"]
    assert nobody.send("GET", "/nothing")["Access-Control-Allow-Origin"] == "*"
    settings.TATAMI_CORS_ORIGINS = ["https://a.example"]
    for origin, allowed in (("https://a.example", "https://a.example"), ("https://b.example", None)):
        assert (
            nobody.send("GET", "/games", headers={"Origin": origin}).get("Access-Control-Allow-Origin")
            == allowed
        )


@pytest.mark.parametrize(
    ("error", "code"), [(KeyError("hand"), "internal_error"), (OperationalError(), "unavailable")]
)
def test_a_failure_is_a_problem_that_gives_nothing_away(nobody, monkeypatch, caplog, error, code):
    def fail(*_):
        raise error

    monkeypatch.setattr(queries, "read", fail)
    response = nobody.send("GET", "/matches/x")
    assert (response.json()["code"], b"hand" in response.content) == (code, False)
    assert response["X-Request-ID"] in {getattr(record, "request_id", None) for record in caplog.records}
    assert response.get("Retry-After") or response.json()["request_id"] == response["X-Request-ID"]
