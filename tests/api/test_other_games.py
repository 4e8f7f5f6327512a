"""The server with a game that it does not ship, and once that game is gone."""

import json
import shutil
from dataclasses import replace
from io import StringIO

import jsonschema
import pytest
from django.core.management import call_command
from django.utils import timezone
from msgspec import Struct

from api.openapi import openapi
from events import store
from events.jobs import CHORES
from events.models import Item
from games.engine.rules import Rules
from games.training import env
from server.matches.reads import feed
from server.matches.storage import service_time
from server.matches.workers import jobs
from tests.games.kuhn import KUHN
from tests.support import gateway
from tests.support.background import follow, pair
from tests.support.fixtures import sign_up
from tests.support.live import Remote
from tests.support.matches import play, run_workers, seated
from tests.support.packages import EXAMPLE, example, in_catalog, lay_out

AUCTION = example().AUCTION
SEVEN, THREE = ({"type": "bid", "coins": coins} for coins in (7, 3))


@pytest.fixture
def auction():
    with in_catalog(AUCTION) as game:
        yield game


def finished(match, *players):
    return play(match, *players, until=lambda match: match["status"] == "finished")


def test_a_sealed_bid_reaches_nobody_else_by_any_route(auction, ada, ben, nobody):
    def served(bid):
        match = seated(ada, ben, game="auction", seed="same", clock=None)
        ada.act(match, bid)
        path, answers = f"/matches/{match['id']}", []
        for reader in (ben, nobody):
            want = feed.FeedRequest(feed.Reader(reader.id), None, after=0, labels=True)
            update = feed.current(match["id"], want)
            answers += [
                reader.get(f"{path}?include=labels"),
                reader.get(f"{path}?at=4"),
                reader.events(match, "&include=state,legal_actions,labels"),
                [json.loads(update.match), *(json.loads(event) for _, event in update.events)],
                *(
                    reader.refused("GET", f"{path}/{rest}")
                    for rest in ("export", "events?seat=0", "?seat=all")
                ),
            ]
        answers += [
            ben.get(f"{path}/hint"),
            ben.refused("POST", f"{path}/undo", {"version": 4}),
            ben.refused("POST", f"{path}/fork", {"at": 4, "seats": ["me", "me"]}),
            # Were a repeat recognised for any sender, a rival could find the bid by guessing.
            *(ben.refused("POST", f"{path}/actions", {"version": 3, "action": a}) for a in (SEVEN, THREE)),
        ]
        assert ada.events(match)[-1]["action"] == bid
        assert ben.events(match)[-1]["action"] == {"type": "bid", "coins": None}
        return without_times(json.loads(json.dumps(answers).replace(match["id"], "")))

    def without_times(value):
        if isinstance(value, dict):
            varying = ("at", "created_at", "started_at", "server_time", "request_id")
            return {name: without_times(part) for name, part in value.items() if name not in varying}
        return list(map(without_times, value)) if isinstance(value, list) else value

    assert served(SEVEN) == served(THREE)


def test_a_fork_keeps_a_sealed_bid_from_its_other_seats(auction, ada, ben):
    match = finished(ada.act(ada.create("auction"), SEVEN), ada)
    fork = ben.do(match, "fork", {"at": 3, "seats": ["ai:easy", "me"]})
    assert fork["state"]["bids"] == [None]
    assert {"type": "bid_sealed", "seat": 0, "coins": None} in ben.events(fork)[-1]["facts"]


def test_a_redacted_action_cannot_be_played(auction, ada):
    match = ada.create("auction")
    body = {"version": match["version"], "action": {"type": "bid", "coins": None}}
    assert ada.refused("POST", f"/matches/{match['id']}/actions", body)["code"] == "illegal_action"


@pytest.mark.parametrize("game", [AUCTION, KUHN], ids=lambda game: game.id)
def test_a_match_is_played_by_the_ai_exported_and_described(game, ada):
    with in_catalog(game):
        match = ada.create(game.id, ["ai:easy", "ai:medium"])
        run_workers()
        match = ada.read(match)
        assert ada.post("/imports", ada.get(f"/matches/{match['id']}/export"))["result"] == match["result"]
        assert ada.get(f"/games/{game.id}")["ai_levels"] == ["easy", "medium", "hard"]
        components = getattr(openapi.document, "__wrapped__", openapi.document)()["components"]
        for name, value in [("Match", match), *(("Event", event) for event in ada.events(match))]:
            schema = {"$ref": f"#/components/schemas/{game.id}.{name}", "components": components}
            jsonschema.Draft202012Validator(schema).validate(value)


def test_a_table_of_twelve_is_seen_from_its_last_seat(ada):
    with in_catalog(replace(AUCTION, max_seats=12)):
        assert ada.read(ada.create("auction", ["me"] * 12), "?seat=11")["viewer"] == 11


def test_the_queue_pairs_it_and_the_ladder_rates_it(auction, ada, ben):
    for player in (ada, ben):
        player.post("/queue", {"game": "auction", "rated": True})
    pair()
    finished(ada.all("/matches?mine=true")[0], ada, ben)
    run_workers()
    assert "auction" in json.dumps(ada.get("/players/ada"))


def test_a_package_may_bring_its_own_board(db, tmp_path):
    (tmp_path / "board").mkdir()
    (tmp_path / "board/game.js").write_text("export const pitch = 'Mine';")
    (tmp_path / "beside.txt").write_text("Not part of the board.")
    with in_catalog(replace(AUCTION, board=tmp_path / "board")):
        assert gateway.get("/static/games/auction/game.js").content == b"export const pitch = 'Mine';"
        assert gateway.get("/static/games/auction/../beside.txt").status_code == 404


class Layout:
    def __init__(self, edition):
        pass

    def actions(self):
        return map(example().Bid, range(9))

    def features(self, view, seat):
        return [view.coins[seat] / 8]


def test_training_needs_a_layout_and_no_more():
    with in_catalog(AUCTION), pytest.raises(ValueError, match="no `training_layout`"):
        env("auction")
    with in_catalog(replace(AUCTION, id="laid-out", training_layout=Layout)):
        table = env("laid-out")
        table.reset(seed=1)
        for bid in (1, 0) * 3:
            table.step(bid)
        assert table.rewards == {"seat_0": 1, "seat_1": -1}


class Offer(Struct, frozen=True, tag="offer"):
    coins: int | None


class Renamed(AUCTION.rules):
    redact_action = Rules.redact_action

    def legal_actions(self, state):
        return [Offer(bid.coins) for bid in super().legal_actions(state)]


def bid_becomes_offer(kind, body):
    return body | {"action": body["action"] | {"type": "offer"}} if kind == "action" else body


def test_a_game_upcasts_its_own_events_and_exports(ada):
    def schemas(match):
        return [row.schema for row in store.read(f"m:{match['id']}")]

    with in_catalog(AUCTION):
        running = ada.act(ada.create("auction"), SEVEN)
        former = ada.get(f"/matches/{finished(ada.create('auction'), ada)['id']}/export")
    with in_catalog(replace(AUCTION, action_type=Offer, rules=Renamed, upcasts=[bid_becomes_offer])):
        assert ada.events(running, "&seat=0")[-1]["action"] == {"type": "offer", "coins": 7}
        later = ada.get(f"/matches/{finished(running, ada)['id']}/export")
        assert schemas(running)[:4] == [1, 1, 1, 101]
        assert (former["event_schema"], later["event_schema"]) == (1, 101)
        for export in (former, later):
            assert ada.post("/imports", export)["result"] == export["result"]
        assert set(schemas(ada.create("ninjato"))) == {1}
    with in_catalog(AUCTION):
        assert "need a later release" in ada.refused("POST", "/imports", later)["detail"]


def test_the_matches_of_a_game_that_is_gone_are_skipped_and_kept(ada, ben):
    guest = sign_up("cleo", "guest")
    with in_catalog(AUCTION):
        ended = finished(ada.create("auction", visibility="public"), ada)
        run_workers()
        waiting = ada.create("auction", ["ai:easy", "me"], visibility="public")
        seated(guest, ben, game="auction")
        for player in (ada, ben):
            player.post("/queue", {"game": "auction"})
    other = ada.create("ninjato", visibility="public")

    assert [match["id"] for match in ada.all("/matches?limit=1")] == [other["id"]]
    assert [each.match for each in feed.matches_of([ada.id], timezone.now())] == [other["id"]]
    assert ada.send("GET", "/exports").status_code == 200
    for path in ("", "/events", "/export"):
        problem = ada.refused("GET", f"/matches/{ended['id']}{path}")
        assert (problem["status"], "`auction`, is not installed" in problem["detail"]) == (404, True)
    assert jobs.QUICK_TURN.claim() is None
    assert jobs.QUICK_TURN.backlog().size == 0
    pair()
    guest.call("DELETE", "/me")
    for flags in ((), ("--check",)):
        call_command("rebuild", *flags, stdout=(said := StringIO()))
        assert f"Match {ended['id']} is left as it is: its game, auction, is not" in said.getvalue()

    with in_catalog(AUCTION):
        run_workers()
        assert ada.read(waiting)["to_act"] == 1
        assert ada.read(ended)["result"] == ended["result"]


def test_nobody_is_timed_out_for_the_time_that_their_game_was_gone(ada, ben, clock):
    def wait(seconds):
        for second in range(seconds):
            if second % CHORES[jobs.hold_deadlines_of_absent_games] == 0:
                jobs.hold_deadlines_of_absent_games()
            clock.shift(1)
            service_time.beat()
        run_workers()

    service_time.beat()
    with in_catalog(AUCTION):
        prompt, late = (seated(ada, ben, game="auction", clock={"move_seconds": 10}) for _ in range(2))
    wait(30)
    with in_catalog(AUCTION):
        wait(9)
        ada.act(prompt, SEVEN)
        assert ada.read(late)["status"] == "running"
        wait(2)
        assert ada.read(late)["abort_reason"] == "timed_out"
        prompt = finished(prompt, ada, ben)
        assert ada.post("/imports", ada.get(f"/matches/{prompt['id']}/export"))["result"] == prompt["result"]


def test_a_game_that_is_gone_holds_up_no_report_and_no_reminder(ada, ben, mod, clock):
    with in_catalog(AUCTION):
        match = seated(ada, ben, game="auction")
        ada.post("/reports", {"username": "ben", "reason": "abuse", "match_id": match["id"]})
    other = ada.create("ninjato", clock={})
    follow()
    assert Item.objects.get(work="reminder").id == other["id"]
    [report] = mod.all("/moderation/reports")
    assert (report["match_id"], report["match"]) == (match["id"], None)


@pytest.mark.parametrize("method", ["view", "legal_actions", "progress_text"])
def test_a_game_that_raises_spoils_no_list(auction, ada, monkeypatch, caplog, method):
    made = [ada.create(game, clock={})["id"] for game in ("ninjato", "auction", "ninjato")]
    monkeypatch.setattr(AUCTION.rules, method, lambda *_: 1 / 0)
    for order in ("newest", "deadline"):
        listed = {match["id"]: match for match in ada.all(f"/matches?limit=1&order={order}")}
        assert [bool(listed[each]["legal_actions"]) for each in made] == [True, False, True]
    assert f"The game auction cannot show the match {made[1]}" in caplog.text


BREAKING = """
import dataclasses, pathlib
from tatami_auction import AUCTION, AuctionRules

class Breaking(AuctionRules):
    def view(self, state, viewer):
        assert not pathlib.Path(__file__).with_name("broken").exists()
        return super().view(state, viewer)

GAME = dataclasses.replace(AUCTION, rules=Breaking)
"""


def test_a_game_that_raises_leaves_an_accounts_stream_its_other_matches(start_stack, tmp_path):
    shutil.copy(EXAMPLE / "tatami_auction.py", tmp_path)
    server = start_stack(lay_out(tmp_path, "breaking", BREAKING, "auction = breaking:GAME"), ["web"])
    ada = Remote(server.url)
    broken, sound = ada.create("auction"), ada.create("ninjato")
    (tmp_path / "broken").touch()
    with ada.stream("/me/stream") as messages:
        assert (next(messages).data["id"], next(messages).event) == (sound["id"], "ready")
        moved = ada.act(sound)
        assert next(messages).data["version"] == moved["version"]
    assert server.log("web").count(f"The match {broken['id']} cannot be shown") == 1
