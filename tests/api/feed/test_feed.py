"""What the feed tells, and how it is resumed."""

import json

import pytest
from django.db import transaction

from games.catalog import GAMES
from games.ninjato.rules import NinjatoRules
from server.accounts import moderation
from server.feed import pages
from tests.support import tournaments
from tests.support.accounts import PASSWORD, cheap_passwords, new_bot, register  # noqa: F401
from tests.support.background import follow, rebuild
from tests.support.client import Api
from tests.support.matches import BERRY, SHORTEST, all_decided, lines, play, recorded, seated


def feed(query="", kind=None):
    return [each for each in Api().all(f"/feed?{query}") if kind in (None, each["type"])]


def names(after):
    return [(each["account_id"], each["name"]) for each in feed(f"after={after}", "player")]


def end():
    return feed()[-1]["cursor"]


def beats(winner, loser, **settings):
    match = all_decided(seated(winner, loser, rated=True, **settings), winner, loser)
    return loser.do(match, "resign")


@pytest.mark.parametrize("game", SHORTEST)
def test_a_match_is_told_as_a_spectator_saw_it_also_after_its_end(ada, nobody, game):
    record = SHORTEST[game]
    match = recorded(ada, record, moves=len(record["actions"]) - 1, visibility="public")
    seen = nobody.events(match)
    match = ada.act(match, record["actions"][-1])
    told = feed(kind="match_event")
    assert [each["event"] for each in told[: len(seen)]] == [
        {name: value for name, value in event.items() if name != "text"} for event in seen
    ]
    assert (len(told), told[-1]["event"]["result"]) == (match["version"], match["result"])
    assert {(each["match_id"], each["game"]) for each in told} == {(match["id"], game)}
    assert ["match" in each for each in told] == [True] + [False] * (len(told) - 1)
    assert told[0]["match"]["seed_commitment"] == match["seed_commitment"]
    assert '"seed"' not in json.dumps(told)


def test_who_sits_where_can_be_followed_and_no_invitation_code_is_told(ada, ben, cleo):
    match = ada.create(seats=["me", "@cleo", "link", "ai:easy"], visibility="public")
    ben.do(match, "join", {"invite": match["invite"]})
    ben.do(match, "leave")
    created, *rest = feed(kind="match_event")
    assert [tuple(seat.values()) for seat in created["match"]["seats"]] == [
        (ada.id, None, False),
        (cleo.id, None, True),
        (None, None, False),
        (None, "easy", False),
    ]
    assert [(each["event"]["type"], each["account_id"]) for each in rest] == [
        ("joined", ben.id),
        ("left", ben.id),
    ]
    assert [each["name"] for each in feed(kind="player")] == ["ada", "ben"]
    assert match["invite"] not in json.dumps(feed())


@pytest.mark.parametrize("visibility", ["private", "unlisted"])
def test_what_is_not_public_is_not_told_even_to_its_players(ada, ben, visibility):
    play(seated(ada, ben, visibility=visibility), ada, ben, moves=2)
    tournaments.started(ada, ada, ben, visibility="private")
    moderation.withdraw_name("ada")
    assert feed() == ada.all("/feed") == []


def test_every_cursor_resumes_exactly_also_within_one_results_ratings(ada, ben, mod):
    beats(ada, ben, visibility="public")
    mod.post("/moderation/actions", {"type": "void_results", "target": "ada", "reason": "Cheated."})
    ada.create(BERRY, ["me"], visibility="public")
    whole = feed()
    ratings = [(each["account_id"], each["rating"]) for each in whole if each["type"] == "rating"]
    assert ratings[0][1] > 1500 > ratings[1][1]
    assert ratings[2:] == [(ada.id, 1500), (ben.id, 1500)]
    assert rebuild(check=False) == []
    assert feed("limit=1") == feed("limit=3") == whole
    for number, entry in enumerate(whole, 1):
        assert feed(f"after={entry['cursor']}") == whole[number:]
    for game in (BERRY, "ninjato"):
        assert feed(f"game={game}&limit=2") == [each for each in whole if each.get("game", game) == game]


def test_a_page_passes_over_only_so_many_private_events(ada, nobody, monkeypatch):
    monkeypatch.setattr(pages, "_MOST_SCANNED", 3)
    play(ada.create(visibility="private"), ada, moves=5)
    public = ada.create(visibility="public")
    follow()
    first = nobody.get("/feed")
    assert (first["results"], first["cursor"] in first["next"]) == ([], True)
    assert {each["match_id"] for each in feed(kind="match_event")} == {public["id"]}


def test_an_empty_page_has_a_cursor_and_latest_skips_the_past(ada, nobody):
    start = nobody.get("/feed")
    assert (start["results"], start["next"]) == ([], None)
    match = ada.create(visibility="public")
    assert feed(f"after={start['cursor']}") == feed() != []
    now = nobody.get("/feed?after=latest")
    ada.act(match)
    assert [each["event"]["version"] for each in now["results"] + feed(f"after={now['cursor']}")] == [3]


def test_a_name_is_told_once_and_again_whenever_it_changes(db):
    zed = register("zed")
    bot = new_bot(zed, "robo")
    for player in (zed, bot, zed):
        player.create(visibility="public")
    assert names(pages.START) == [(zed.id, "zed"), (bot.id, "robo")]
    steps = [
        (
            lambda: zed.call("PATCH", "/me", {"username": "zora", "current_password": PASSWORD}),
            {zed.id: "zora"},
        ),
        (lambda: moderation.set_suspended("zora", True), {zed.id: None, bot.id: None}),
        (lambda: moderation.set_suspended("zora", False), {zed.id: "zora", bot.id: "robo"}),
        (lambda: zed.call("DELETE", "/me", {"current_password": PASSWORD}), {zed.id: None, bot.id: None}),
    ]
    for step, told in steps:
        before = end()
        step()
        assert sorted(names(before)) == sorted(told.items())
    assert [name for name in ("zed", "zora", "robo") if f'"{name}"' in json.dumps(feed())] == []


def test_a_public_tournament_is_told_of_when_it_changes(ada, ben):
    cup = tournaments.create(ada, visibility="public")
    before = end()
    tournaments.do(ben, cup, "join")
    [entry] = feed(f"after={before}")
    assert (entry["type"], entry["tournament_id"], entry["game"]) == ("tournament", cup["id"], "ninjato")
    assert feed(f"game={BERRY}") == []


def test_a_game_that_fails_or_is_gone_holds_up_no_other(ada, monkeypatch, caplog):
    ada.create(visibility="public"), ada.create(BERRY, ["me"], visibility="public")
    monkeypatch.setattr(NinjatoRules, "redact", lambda *_: 1 / 0)
    assert [bool(each["event"]["facts"]) for each in feed(kind="match_event")] == [False, False, False, True]
    assert "cannot show an event" in caplog.text
    # Last first, so that they are put back in their order.
    kept = dict(GAMES)
    for game in reversed(kept):
        monkeypatch.delitem(GAMES, game)
    monkeypatch.setitem(GAMES, "strawberry-ninja", kept["strawberry-ninja"])
    assert {each["game"] for each in feed(kind="match_event")} == {BERRY}


@pytest.mark.parametrize("route", ["/feed", "/feed/stream"])
@pytest.mark.parametrize(
    ("query", "code"),
    [
        *((f"after={bad}", "invalid_request") for bad in ("", "7", "WzEsImEiXQ", f"{'9' * 30}-0-{'0' * 12}")),
        ("game=chess", "invalid_request"),
        ("limit=1001", "invalid_request"),
        *((f"after={position}-0-{'a' * 12}", "cursor_lost") for position in (0, 1, 10**17)),
    ],
)
def test_a_malformed_or_foreign_cursor_is_refused(ada, nobody, route, query, code):
    ada.create(visibility="public")
    follow()
    assert nobody.refused("GET", f"{route}?{query}")["code"] == code


def test_a_cursor_from_a_discarded_history_is_lost_and_an_earlier_one_is_not(ada, nobody):
    def cursors():
        return {"/feed": end(), "/exports": lines(ada.send("GET", "/exports"))[-1]["cursor"]}

    ada.do(ada.create(visibility="public"), "resign")
    match = ada.create(visibility="public")
    kept = cursors()
    with transaction.atomic():
        ada.do(match, "resign")
        discarded = cursors()
        transaction.set_rollback(True)
    for go_on in (lambda: None, lambda: ada.do(match, "resign"), lambda: ada.do(ada.create(), "resign")):
        go_on()
        follow()
        for route, cursor in discarded.items():
            assert ada.refused("GET", f"{route}?after={cursor}")["code"] == "cursor_lost"
    assert lines(ada.send("GET", f"/exports?after={kept['/exports']}"))[0]["id"] == match["id"]
    assert feed(f"after={kept['/feed']}")[0]["match_id"] == match["id"]


def test_an_exports_cursor_that_is_a_bare_number_still_resumes(ada):
    ids = [ada.do(ada.create(), "resign")["id"] for _ in range(2)]
    assert [each["id"] for each in lines(ada.send("GET", "/exports?after=MQ"))] == ids[1:]
    assert ada.refused("GET", "/exports?after=Mw")["code"] == "cursor_lost"
