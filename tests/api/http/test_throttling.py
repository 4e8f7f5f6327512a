import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial

import httpx
import pytest
import time_machine
from django.test import RequestFactory
from django.utils import timezone

from api.http import throttling
from server.accounts import rates, tokens
from server.accounts.rates import Policy
from tests.support.accounts import at_once
from tests.support.client import Api
from tests.support.fixtures import sign_up


def address_of(remote, forwarded=None):
    headers = {"X-Forwarded-For": forwarded} if forwarded else {}
    return throttling.address_of(RequestFactory().get("/", headers=headers, REMOTE_ADDR=remote))


@pytest.fixture
def three_a_minute(monkeypatch):
    monkeypatch.setattr(throttling, "ACCOUNT", Policy("account", 3, 60))


def test_an_answer_tells_of_the_limits(ada):
    response = ada.send("GET", "/me")
    assert response["RateLimit-Policy"] == '"account";q=10000;w=10, "address";q=30000;w=10'
    assert response["RateLimit"] == '"account";r=9999;t=10'
    assert re.fullmatch(r'"account";r=999[89];t=\d+', ada.send("DELETE", "/tokens/none")["RateLimit"])


def test_an_account_over_its_limit_waits_and_no_other_does(ada, ben, three_a_minute):
    with time_machine.travel(timezone.now(), tick=False) as clock:
        assert [ada.send("GET", "/me").status_code for _ in range(3)] == [200] * 3
        clock.shift(timedelta(seconds=20.5))
        refused = ada.send("POST", "/logout")
        assert (refused.status_code, refused.json()["code"]) == (429, "rate_limited")
        assert (refused["Retry-After"], refused["RateLimit"]) == ("40", '"account";r=0;t=40')
        assert ben.send("GET", "/me").status_code == 200
        clock.shift(40)
        assert ada.send("GET", "/me")["RateLimit"] == '"account";r=2;t=60'


def test_the_limit_holds_for_requests_sent_at_once(committed_db, three_a_minute):
    answers = at_once([partial(sign_up("ada").send, "GET", "/me")] * 20)
    assert sorted(answer.status_code for answer in answers) == [200] * 3 + [429] * 17


def test_the_limit_holds_across_servers_whatever_address_is_claimed(start_stack):
    first = start_stack({"TATAMI_RATE_LIMITS": "on"}, parts=["web"])
    second = start_stack({"TATAMI_RATE_LIMITS": "on"}, parts=["web"], database_url=first.database_url)

    def sign_up_through_either(number):
        url = f"{(first, second)[number % 2].api}/accounts"
        return http.post(url, headers={"X-Forwarded-For": f"198.51.100.{number}"}).status_code

    with httpx.Client(trust_env=False, timeout=60) as http, ThreadPoolExecutor(12) as pool:
        assert sorted(pool.map(sign_up_through_either, range(50))) == [201] * 30 + [429] * 20


def test_a_request_costs_one_statement_to_authenticate_and_none_to_count(ada, monkeypatch):
    ada.get("/me")
    statements = []

    def noting(statement, parameters, query=rates.query):
        statements.append(statement.split()[0])
        return query(statement, parameters)

    monkeypatch.setattr(rates, "query", noting)
    monkeypatch.setattr(tokens, "query", noting)
    ada.get("/me")
    assert statements == ["SELECT"]


def test_processes_learn_of_each_others_counts(db, clock):
    charge, one, other = [(Policy("shared", 5, 10), "ada")], rates.LocalCounts(), rates.LocalCounts()
    for process, requests in ((one, 3), (other, 2), (one, 1)):
        for _ in range(requests):
            process.count(charge)
        process.share()
        clock.shift(2)
    assert [process.count(charge)[0][1:] for process in (one, other)] == [(7, 4), (6, 4)]
    clock.shift(4)
    assert other.count(charge)[0][1:] == (1, 10)
    other.share()
    assert other.count(charge)[0][1:] == (2, 10)


def test_bad_tokens_are_limited_without_harm_to_neighbours(ada):
    statuses = [Api(f"tatami_{number}").send("GET", "/me").status_code for number in range(121)]
    assert statuses == [401] * 120 + [429]
    assert ada.send("GET", "/me").status_code == 200
    assert Api().send("POST", "/accounts").status_code == 201


def test_a_forged_header_buys_no_more_sign_ups(nobody):
    forged = [{"X-Forwarded-For": f"198.51.100.{number}"} for number in range(31)]
    statuses = [nobody.send("POST", "/accounts", headers=headers).status_code for headers in forged]
    assert statuses == [201] * 30 + [429]
    assert nobody.send("POST", "/accounts", address="192.0.2.7").status_code == 201


def test_the_operator_may_lift_the_limits(ada, settings, three_a_minute):
    settings.TATAMI_RATE_LIMITS = False
    answers = [ada.send("GET", "/me") for _ in range(5)]
    assert {(answer.status_code, answer.get("RateLimit")) for answer in answers} == {(200, None)}


@pytest.mark.parametrize(
    ("proxies", "forwarded", "expected"),
    [
        (0, "198.51.100.1", "192.0.2.1"),
        (1, None, "192.0.2.1"),
        (1, "198.51.100.1", "198.51.100.1"),
        (1, "203.0.113.9, 198.51.100.1", "198.51.100.1"),
        (2, "203.0.113.9, 198.51.100.1,192.0.2.2", "198.51.100.1"),
        (2, "203.0.113.9", "192.0.2.1"),
        (1, "198.51.100.1:4711", "198.51.100.1"),
        (1, "[2001:db8::1]:4711", "2001:db8::/64"),
        (1, "<nonsense>", "192.0.2.1"),
    ],
)
def test_only_what_trusted_proxies_wrote_is_believed(settings, proxies, forwarded, expected):
    settings.TATAMI_TRUSTED_PROXIES = proxies
    assert address_of("192.0.2.1", forwarded) == expected


def test_an_ipv6_network_is_one_address():
    assert (
        address_of("2001:db8:0:1::1") == address_of("2001:db8:0:1:ffff::2") != address_of("2001:db8:0:2::1")
    )
    assert address_of("::ffff:192.0.2.1") == "192.0.2.1"
