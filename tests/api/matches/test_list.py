import pytest

from events.sql import query
from server.matches.reads import listing
from tests.support.matches import BERRY, seated


@pytest.fixture
def matches(ada, ben, cleo, clock):
    makers = {
        "solo": lambda: ada.create("strawberry-ninja", ["me"]),
        "waiting": lambda: seated(ben, ada, game="strawberry-ninja"),
        "invitation": lambda: ben.create(seats=["me", "@ada"], visibility="private"),
        "table": lambda: ben.create(seats=["me", "open"], rated=True),
        "own table": lambda: ada.create(seats=["me", "open"], visibility="public"),
        "by link": lambda: cleo.create(seats=["me", "link"], visibility="public"),
        "unlisted": lambda: cleo.create(seats=["me", "open"], visibility="unlisted"),
    }
    return {clock.shift(1) or make()["id"]: name for name, make in makers.items()}


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", ["by link", "own table", "table", "invitation", "waiting", "solo"]),
        ("game=strawberry-ninja", ["waiting", "solo"]),
        ("status=running", ["waiting", "solo"]),
        ("player=BEN", ["table", "invitation", "waiting"]),
        ("player=unknown", []),
        ("origin=fork", []),
        ("rated=true", ["table"]),
        ("mine=true", ["own table", "invitation", "waiting", "solo"]),
        ("mine=false", ["by link", "table"]),
        ("my_turn=true", ["solo"]),
        ("my_turn=false&status=running", ["waiting"]),
        ("invited=1", ["invitation"]),
        ("joinable=true", ["table"]),
    ],
)
def test_filters(ada, matches, query, expected):
    assert [matches[match["id"]] for match in ada.all(f"/matches?limit=2&{query}")] == expected


def test_a_stranger_sees_public_matches_without_state(nobody, matches):
    listed = nobody.all("/matches")
    assert [matches[match["id"]] for match in listed] == ["by link", "own table", "table"]
    assert not any("state" in match or match["invite"] for match in listed)
    assert nobody.refused("GET", "/matches?mine=true")["code"] == "unauthenticated"


def test_pages_neither_skip_nor_repeat_matches_of_one_instant(ada, clock):
    made = {ada.create("strawberry-ninja", ["me"], visibility="public")["id"] for _ in range(7)}
    first = ada.get("/matches?limit=3")
    clock.shift(1)
    ada.create()
    assert sorted(match["id"] for match in first["results"] + ada.all(first["next"])) == sorted(made)


def test_players_opponents_and_ai_levels(ada, ben, nobody, clock):
    makers = {
        "both": lambda: seated(ada, ben, others=["ai:easy"], visibility="public"),
        "ada": lambda: ada.create(seats=["me", "ai:easy", "ai:easy"], visibility="public"),
        "ben": lambda: ben.create(seats=["me", "ai:hard"], visibility="public"),
        "hidden": lambda: ben.create(seats=["me", "ai:easy"]),
    }
    names = {clock.shift(1) or make()["id"]: name for name, make in makers.items()}

    def found(caller, query):
        return [names[match["id"]] for match in caller.all(f"/matches?limit=1&{query}")]

    assert found(nobody, "player=ai:easy") == found(ada, "player=AI:Easy%20") == ["ada", "both"]
    assert found(ben, "opponent=ai:easy") == ["hidden", "both"]
    assert found(ada, "opponent=@ben") == found(nobody, f"player=ada&opponent={ben.id}") == ["both"]
    assert found(nobody, "player=ada&opponent=ai:hard") == []
    assert nobody.refused("GET", "/matches?opponent=ben")["code"] == "unauthenticated"
    assert "easy, medium" in ada.refused("GET", "/matches?opponent=ai:genius")["detail"]


def test_since_and_until_go_by_created_at_for_an_import_too(ada, clock):
    old = ada.do(ada.create(), "resign")
    clock.shift(60)
    middle = ada.create()
    clock.shift(60)
    new = ada.create()
    clock.shift(60)
    copy = ada.post("/imports", ada.get(f"/matches/{old['id']}/export"))

    def found(query):
        return [match["id"] for match in ada.all(f"/matches?limit=1&{query}")]

    assert found(f"since={middle['created_at']}") == [new["id"], middle["id"]]
    assert found(f"until={middle['created_at']}") == [copy["id"], old["id"]]
    assert found(f"since={middle['created_at']}&until={new['created_at']}") == [middle["id"]]


@pytest.mark.parametrize(
    "filters",
    ["mine=false", "opponent=ai:easy", "player=ai:easy&origin=fork", "player=ai:easy", "player=nobody"],
)
def test_a_list_reads_none_of_the_callers_matches_that_cannot_be_in_it(ada, ben, monkeypatch, filters):
    own = {ada.create(seats=["me", "ai:medium"])["id"] for _ in range(2)}
    ben.create(seats=["me", "ai:easy"], visibility="public")
    read = []
    monkeypatch.setattr(listing, "query", lambda *asked: read.extend(rows := query(*asked)) or rows)
    assert len(ada.all(f"/matches?{filters}")) == (filters in ("mine=false", "player=ai:easy"))
    assert not own.intersection(match for _, match in read)


def test_a_list_goes_on_past_matches_that_another_filter_leaves_out(ada):
    waiting = ada.create(seats=["me", "me"])
    for _ in range(6):
        ada.create(BERRY, ["ai:hard", "me"])
    mine = [match["id"] for match in ada.all("/matches?mine=true") if match["to_act"] in match["your_seats"]]
    assert [match["id"] for match in ada.all("/matches?my_turn=true&limit=1")] == mine == [waiting["id"]]
