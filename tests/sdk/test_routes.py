"""The client reaches every route, from addresses as people paste them."""

import httpx
import pytest
from tatami_client import Client, TatamiError

from tests.support.bots import hasty, new_player, seat_of
from tests.support.environment import ROOT

GAME = "strawberry-ninja"


def asked(url, path, **query):
    seen = []
    transport = httpx.MockTransport(lambda request: seen.append(request.url) or httpx.Response(200, json={}))
    Client(url, "secret", transport=transport).request("GET", path, **query)
    return str(seen[0])


@pytest.mark.parametrize(
    "ending", ["", "/", "/#/", "/#/matches/abc?at=3", "/api/v1", "/api/v1/", "/docs", "/docs#/games", "/ \n"]
)
@pytest.mark.parametrize("root", ["http://tatami.test", "https://tatami.test:8443/club"])
def test_any_address_of_the_server_will_do(root, ending):
    assert asked(root + ending, "/me") == f"{root}/api/v1/me"


@pytest.mark.parametrize(
    "path",
    [
        "/matches?mine=true",
        "matches?mine=true&limit=9",
        "/api/v1/matches?mine=true",
        "http://inner.test/api/v1/matches?mine=true",
    ],
)
def test_a_query_in_the_path_is_sent_and_only_to_the_clients_server(path):
    assert (
        asked("http://tatami.test", path, limit=2, game=None)
        == "http://tatami.test/api/v1/matches?mine=true&limit=2"
    )


def finished(player):
    match = player.create_match(game=GAME, seats=["me"])
    while not match["ended_at"]:
        match = player.act(match, hasty(match))
    return match


def test_request_and_items_take_every_kind_of_answer_and_body(person):
    match = finished(person)
    assert [export["id"] for export in person.items("/exports?mine=true")] == [match["id"]]
    events = list(person.request("GET", f"/matches/{match['id']}/stream", after=0))
    assert [name for name, _ in events] == ["event"] * match["version"] + ["match"]
    assert person.request("GET", "/llms.txt").startswith("# Tatami\n\n> ")
    assert person.request("GET", "/healthz") == {"status": "ok"}
    edition = (ROOT / "seeds/editions" / GAME / "standard-1.toml").read_bytes()
    assert person.request("POST", f"/games/{GAME}/editions", edition, name="Mine")["game"] == GAME
    assert [each["name"] for each in person.my_editions()] == ["Mine"]


def test_reading_a_game_and_learning_from_a_match(person):
    assert person.server()["name"] == "Tatami"
    assert "Kitty" in person.rules(GAME)
    assert "wheelbarrow" in [card["id"] for card in person.cards(GAME)]
    match = finished(person)
    assert len(person.match(match["id"], at=2, labels=True)["labels"]) > 0
    assert person.hints(match["id"], at=2)["hints"]
    assert person.review(match["id"])["status"] == "done"
    assert person.reviewed_move(match["id"], 3)["actions"][0]["grade"] == "best"
    assert person.export(match["id"])["events"] == next(person.exports(mine=True))["events"]


def test_talking_blocking_and_reporting(server, person):
    with new_player(server) as other:
        name = other.me()["username"]
        match = person.create_match(game=GAME, seats=["me", seat_of(other)])
        other.join(match["id"])
        message = other.say(match["id"], "Hello")
        assert [each["text"] for each in person.messages(match["id"])] == ["Hello"]
    assert person.report(name, "spam", match_id=match["id"], message_id=message["id"])["id"]
    person.block(name)
    assert len(list(person.blocks())) == 1
    person.unblock(name)
    assert list(person.blocks()) == []
    for moderators_only in (lambda: list(person.reports()), lambda: person.moderate("ban", name, "Spam.")):
        with pytest.raises(TatamiError, match="forbidden"):
            moderators_only()


def test_settings_data_and_recovery(person):
    assert person.update_me(notices=["invited"])["notices"] == ["invited"]
    assert person.me()["id"] in str(person.my_data())
    assert list(person.devices()) == []
    name, code = person.me()["username"], person.new_recovery_code("a long password")
    assert person.recover(name, code, "a longer password")["account"]["username"] == name


def test_organizing(server, person):
    cup = person.create_tournament("Cup", "ninjato", "swiss")["id"]
    assert [each["id"] for each in person.tournaments(mine=True)] == [cup]
    with new_player(server) as other:
        assert person.join_tournament(cup)["entrant_count"] == 1
        assert other.join_tournament(cup)["entrant_count"] == 2
        assert person.remove_entrant(cup, other.me()["username"])["entrant_count"] == 1
        assert person.readmit_entrant(cup, other.me()["username"])["entrant_count"] == 2
        assert [entry["state"] for entry in other.entries()] == ["entered"]
        other.leave_tournament(cup)
    assert person.edit_tournament(cup, round_start="manual")["round_start"] == "manual"
    assert next(person.tournament_history(cup))["fields"] == ["round_start"]
    with pytest.raises(TatamiError, match="has not started"):
        person.start_round(cup, 2)
    assert person.leave_tournament(cup)["entrant_count"] == 0
    person.cancel_tournament(cup)
    assert [each["status"] for each in person.follow_tournament(cup)] == ["cancelled"]
