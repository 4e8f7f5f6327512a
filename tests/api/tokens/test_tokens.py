from datetime import datetime, timedelta

import pytest
import time_machine
from django.utils import timezone

from api.http.pages import write_cursor
from games.refusal import Refusal
from server.accounts import tickets, tokens
from server.accounts.models import Token
from tests.support.accounts import narrowed
from tests.support.client import Api


def later(**span):
    return timezone.now() + timedelta(**span)


def make(account, **fields):
    return account.post("/tokens", {"name": "laptop", "scopes": ["play"], **fields})


def refusal(account, **fields):
    return account.refused("POST", "/tokens", {"name": "laptop", "scopes": ["manage"], **fields})


def test_the_secret_is_shown_once(ada):
    made = make(ada, name="<b>Ada's</b> laptop", scopes=["play", "read", "play"])
    secret = made.pop("token")
    assert (made["name"], made["scopes"], made["expires_at"]) == (
        "<b>Ada's</b> laptop",
        ["read", "play"],
        None,
    )
    newest, in_use = ada.all("/tokens")
    assert newest == made
    assert (newest["current"], in_use["current"]) == (False, True)
    assert Api(secret).get("/me")["id"] == ada.id


def test_a_revoked_token_stops_at_once(ada):
    made = make(ada)
    assert ada.send("DELETE", f"/tokens/{made['id']}").status_code == 204
    assert Api(made["token"]).refused("GET", "/me")["code"] == "unauthenticated"
    assert tokens.still_valid([made["id"]]) == set()
    assert ada.refused("DELETE", f"/tokens/{made['id']}")["code"] == "not_found"


def test_a_token_expires(ada):
    made = make(ada, expires_at=later(hours=1).isoformat())
    assert tokens.still_valid([made["id"]]) == {made["id"]}
    with time_machine.travel(later(hours=1)):
        assert Api(made["token"]).refused("GET", "/me")["detail"] == "The token has expired."
        assert tokens.still_valid([made["id"]]) == set()


def test_an_expiry_is_answered_in_utc(ada):
    assert make(ada, expires_at="2999-01-01T09:00:00+09:00")["expires_at"] == "2999-01-01T00:00:00Z"


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("name", ""),
        ("name", "  "),
        ("name", "two\nlines"),
        ("name", "x" * 101),
        ("scopes", []),
        ("scopes", ["everything"]),
        ("scopes", "play"),
        ("expires_at", "2001-01-01T00:00:00Z"),
        ("expires_at", "2999-01-01T00:00:00"),
        ("expires_at", "9999-12-31T23:59:59-23:00"),
        ("expires_at", "0001-01-01T00:00:00+23:00"),
        ("expires_at", 4102444800),
    ],
)
def test_a_bad_field_is_named(ada, field, value):
    assert refusal(ada, **{field: value})["errors"][0]["pointer"].startswith(f"/{field}")


def test_a_token_cannot_grant_a_scope_that_it_lacks(ada):
    manager = narrowed(ada, "manage")
    assert {refusal(manager, scopes=[scope])["code"] for scope in ("read", "play")} == {"insufficient_scope"}
    assert make(narrowed(ada, "manage", "play"), scopes=["read"])["scopes"] == ["read"]


def test_a_token_cannot_grant_time_that_it_lacks(ada):
    end = later(days=1)
    brief = narrowed(ada, "manage", "play", expires_at=end.isoformat())
    assert refusal(brief, expires_at=later(days=2).isoformat())["code"] == "forbidden"
    assert refusal(brief, expires_at=None)["code"] == "forbidden"
    assert datetime.fromisoformat(make(brief)["expires_at"]) == end
    assert datetime.fromisoformat(make(brief, expires_at=later(hours=1).isoformat())["expires_at"]) < end


def test_last_use_is_noted_without_a_write_for_each_request(ada):
    made = make(ada)
    noted = []
    for minutes in (0, 1, 4, 6):
        with time_machine.travel(later(minutes=minutes)):
            Api(made["token"]).get("/me")
        noted.append(Token.objects.get(id=made["id"]).last_used_at)
    assert made["last_used_at"] is None
    assert noted[0] == noted[1] == noted[2] < noted[3]


def test_only_live_tokens_count_against_the_quota(ada):
    for _ in range(49):
        make(ada, expires_at=later(hours=1).isoformat())
    assert refusal(ada)["detail"] == "The quota `tokens` allows at most 50 tokens, logins aside."
    with time_machine.travel(later(hours=2)):
        assert make(ada)["token"]


def test_pages_miss_nothing_made_in_the_same_instant(ada):
    with time_machine.travel(later(hours=1), tick=False):
        made = [make(ada)["id"] for _ in range(5)]
    assert [row["id"] for row in ada.all("/tokens?limit=2")][:-1] == sorted(made, reverse=True)


@pytest.mark.parametrize("cursor", ["x", "%00", write_cursor([1, 2]), write_cursor([2**60, "a"])])
def test_a_malformed_cursor_is_refused(ada, cursor):
    assert ada.refused("GET", f"/tokens?cursor={cursor}")["code"] == "invalid_request"


def test_a_cursor_at_either_end_of_time_is_served(ada):
    assert ada.all(f"/tokens?cursor={write_cursor([-(2**53), 'a'])}") == []
    assert len(ada.all(f"/tokens?cursor={write_cursor([2**53, 'a'])}")) == 1


def test_a_ticket_only_reads_and_only_for_an_hour(ada):
    ticket = ada.post("/stream-tickets")["ticket"]
    caller = tickets.redeem(ticket)
    assert (caller.id, caller.scopes) == (ada.id, {"read"})
    assert Api(ticket).refused("GET", "/me")["code"] == "unauthenticated"
    assert Api().refused("GET", f"/me?ticket={ticket}")["code"] == "unauthenticated"
    with time_machine.travel(later(minutes=61)), pytest.raises(Refusal, match="expired"):
        tickets.redeem(ticket)


def test_a_ticket_dies_with_its_token(ada):
    ticket = ada.post("/stream-tickets")["ticket"]
    ada.post("/logout")
    with pytest.raises(Refusal, match="no longer valid"):
        tickets.redeem(ticket)


def test_a_token_is_no_ticket(ada):
    with pytest.raises(Refusal, match="not a ticket"):
        tickets.redeem(ada.token)
