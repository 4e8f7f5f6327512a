"""What an owner may see of a bot's matches, and that nobody else may."""

import json
import secrets

import pytest

from games.record.views import Reader
from server.matches.reads import feed
from tests.support.accounts import narrowed, new_bot
from tests.support.live import Remote
from tests.support.matches import all_decided, lines, seated

READS = ["?", "?at=3&", "/events?include=state,legal_actions,labels&", "/wait?timeout=0&"]


@pytest.fixture
def bot(ada, no_limits):
    return new_bot(ada, "ada-bot")


def statuses(viewer, match, seat):
    return {viewer.send("GET", f"/matches/{match['id']}{read}seat={seat}").status_code for read in READS}


def ids(viewer, query):
    return [match["id"] for match in viewer.all(f"/matches?{query}")]


@pytest.mark.parametrize("visibility", ["public", "unlisted", "private"])
def test_an_owner_sees_the_bots_seat_and_no_other(ada, ben, cleo, nobody, bot, visibility):
    match = seated(ben, bot, visibility=visibility)
    assert statuses(ada, match, 1) == {200}
    assert statuses(ada, match, 0) | statuses(ada, match, "all") | statuses(ben, match, 1) == {403}
    for stranger in (cleo, nobody, new_bot(ada, "sibling"), narrowed(ada, "manage")):
        assert statuses(stranger, match, 1) == {404 if visibility == "private" else 403}

    shown = ada.read(match, "?seat=1")
    assert (shown["state"], shown["your_seats"]) == (bot.read(match)["state"], [])
    assert shown["state"]["players"][1]["hand"]
    assert ada.events(match, "&seat=1") == bot.events(match)
    plain = ada.read(match)
    assert (plain["viewer"], [player["hand"] for player in plain["state"]["players"]]) == (None, [None, None])

    wants = [feed.FeedRequest(Reader(viewer.id, 1), None, 0) for viewer in (ada, cleo)]
    owners, strangers = feed.updates(match["id"], wants)
    assert json.loads(owners.match)["state"] == shown["state"]
    assert strangers.code in ("forbidden", "not_found")


def test_an_owner_only_watches(ada, ben, bot):
    match = all_decided(seated(bot, ben, visibility="public"), bot, ben)
    path, move = f"/matches/{match['id']}", {"version": match["version"], "action": {"type": "visit_dojo"}}
    for method, route, body in [
        ("POST", "/actions", move),
        ("POST", "/resign", None),
        ("GET", "/hint?seat=0", None),
        ("GET", "/messages", None),
    ]:
        assert ada.refused(method, path + route, body)["code"] == "forbidden"
    assert ada.refused("GET", f"{path}/export?seat=0")["code"] == "match_not_finished"


def test_no_seat_is_shown_beside_the_owner_or_another_of_their_bots(ada, ben, bot):
    beside_owner = all_decided(seated(ada, bot, ben), ada, bot, ben)
    assert statuses(ada, beside_owner, 1) == {403}
    ada.do(beside_owner, "resign")
    assert statuses(ada, beside_owner, 1) == {403}

    sibling = new_bot(ada, "sibling")
    two_bots = all_decided(seated(bot, sibling, ben, visibility="private"), bot, sibling, ben)
    assert statuses(ada, two_bots, 0) | statuses(ada, two_bots, 1) == {403}
    assert statuses(ada, two_bots, "spectator") == {200}
    ada.call("DELETE", "/bots/sibling")
    assert statuses(ada, two_bots, 0) == {403}


def test_an_invitation_to_a_bot_shows_its_owner_nothing(ada, ben, bot):
    match = ben.create(seats=["me", "@ada-bot"], visibility="private")
    assert (statuses(ada, match, "spectator"), ids(ada, "player=ada-bot")) == ({404}, [])


def test_player_lists_and_exports_all_the_bots_matches_for_its_owner(ada, ben, cleo, bot):
    matches = [seated(bot, ben, visibility=each) for each in ("public", "unlisted", "private")]
    made = {match["id"] for match in matches}
    for query in ("player=ada-bot", f"player={bot.id}&order=deadline"):
        assert (set(ids(ada, query)), ids(cleo, query)) == (made, [matches[0]["id"]])
    assert ids(ada, "") == ids(ada, f"player={ben.username}") == [matches[0]["id"]]
    assert ids(ada, "mine=true") == ids(ada, "player=ada-bot&my_turn=true") == []

    for match in matches:
        all_decided(match, bot, ben)
        ben.do(match, "resign")
    assert {export["id"] for export in lines(ada.send("GET", "/exports?player=ada-bot"))} == made
    assert len(lines(cleo.send("GET", "/exports?player=ada-bot"))) == 1
    assert ada.read(matches[2], "/export")["status"] == "finished"
    assert cleo.refused("GET", f"/matches/{matches[2]['id']}/export")["code"] == "not_found"


def test_a_stream_of_the_bots_seat_ends_when_the_owner_sits_down(server):
    owner, bot = Remote(server.url, sign_up=False), Remote(server.url, sign_up=False)
    name = f"o{secrets.token_hex(6)}"
    owner.token = owner.post("/accounts", {"username": name, "password": "a long password"})["token"]
    bot.token = owner.post("/bots", {"username": f"{name}-bot"})["token"]
    match = bot.create(seats=["me", "open"])
    with owner.stream(f"/matches/{match['id']}/stream?seat=0") as stream:
        assert next(message for message in stream if message.event == "match").data["viewer"] == 0
        owner.do(match, "join")
        assert [message for message in stream if message.event in ("match", "event")] == []
