import json

import pytest

from games.record.verify import verify
from server.matches.commands import playing
from tests.support.background import rebuild
from tests.support.fixtures import sign_up
from tests.support.matches import all_decided, exported, lines, play, recorded, run_workers, seated

pytestmark = pytest.mark.usefixtures("no_limits")


def fork(player, match, at, seats=("me", "me"), **settings):
    return player.do(match, "fork", {"at": at, "seats": seats, **settings})


def completed(ada, ben, clock):
    return recorded(ada)


def undone(ada, ben, clock):
    match = ada.act(ada.create(), {"type": "visit_dojo"})
    return ada.do(play(ada.do(match, "undo", {"version": match["version"]}), ada, moves=5), "resign")


def forfeited(ada, ben, clock):
    match = all_decided(
        seated(ada, ben, others=["ai:easy"], clock={"move_seconds": 5, "bank_seconds": 9}), ada, ben
    )
    ben.do(match, "resign")
    while not ada.read(match)["result"]:
        clock.shift(15)
        run_workers()
    return match


def forked_twice(ada, ben, clock):
    child = play(fork(ben, undone(ada, ben, clock), 7), ben, moves=4)
    ben.do(child, "resign")
    return ada.do(play(fork(ada, child, 4), ada, moves=3), "resign")


def custom_edition(ada, ben, clock):
    edition = ada.post(
        "/games/strawberry-ninja/editions", b'[field]\nclover = { effect = "nap", copies = 10 }'
    )
    match = ada.create("strawberry-ninja", ["ai:easy"], edition=edition["id"])
    run_workers()
    return match


def comings_and_goings(ada, ben, clock):
    match = ada.create(seats=["me", "link", "open"])
    ben.do(match, "join", {"invite": match["invite"]})
    ben.do(match, "leave")
    return ada.do(match, "leave")


def expired(ada, ben, clock):
    match = ada.create(seats=["me", "@ben"])
    clock.shift(8 * 24 * 3600)
    run_workers()
    return match


def stopped(ada, ben, clock):
    return {"id": playing.abort(seated(ada, ben, rated=True)["id"]).id}


@pytest.mark.parametrize(
    "history",
    [completed, undone, forfeited, forked_twice, custom_edition, comings_and_goings, expired, stopped],
)
def test_any_ended_match_verifies_and_comes_back_the_same(ada, ben, cleo, clock, history):
    match = history(ada, ben, clock)
    export = exported(cleo, match)
    assert verify(export).lineage[0].match.version == len(export["events"])
    assert "invite" not in export["events"][0]
    copy = cleo.post("/imports", export)
    assert (copy["origin"], copy["visibility"], copy["rated"], copy["creator_id"]) == (
        "import",
        "unlisted",
        False,
        cleo.id,
    )
    assert [seat["name"] for seat in copy["seats"]] == [seat["name"] for seat in export["seats"]]
    assert not any(seat["account_id"] for seat in copy["seats"])
    assert (ada.read(copy)["your_seats"], ada.all("/matches?origin=import")) == ([], [])
    query = "&seat=all&include=state"
    assert [e["state"] for e in ada.events(copy, query)] == [e["state"] for e in ada.events(match, query)]
    again = exported(cleo, copy)
    assert ada.id not in json.dumps(again)
    assert verify(again).lineage[0].match.result == verify(export).lineage[0].match.result
    assert rebuild(check=True) == []


def test_an_exports_events_are_the_unredacted_ones_of_the_api(ada):
    match = recorded(ada)
    for shown, written in zip(ada.events(match, "&seat=all"), exported(ada, match)["events"], strict=True):
        assert shown.items() <= written.items()


def test_a_running_match_is_neither_exported_nor_forked(ada):
    path = f"/matches/{ada.create()['id']}"
    assert ada.refused("GET", f"{path}/export")["code"] == "match_not_finished"
    assert (
        ada.refused("POST", f"{path}/fork", {"at": 2, "seats": ["me", "me"]})["code"] == "match_not_finished"
    )


def test_a_changed_export_is_refused_with_the_event_at_fault(ada):
    export = exported(ada, recorded(ada))
    export["events"][-1]["result"]["scores"][0] += 1
    problem = ada.refused("POST", "/imports", export)
    last = len(export["events"])
    assert (problem["code"], problem["errors"][0]["pointer"]) == (
        "invalid_record",
        f"/events/{last - 1}/result/scores/0",
    )
    assert f"Event {last} is wrong" in problem["detail"]
    assert ada.refused("POST", "/imports", {"format": "pgn"})["code"] == "invalid_record"


def test_an_import_reads_the_same_in_any_layout_and_once_for_a_key(ada):
    export = exported(ada, recorded(ada))
    untidy = b"\xef\xbb\xbf" + json.dumps(export, indent=4, sort_keys=True).replace("\n", "\r\n").encode()
    key = {"Idempotency-Key": "k"}
    assert ada.post("/imports", untidy, headers=key)["id"] == ada.post("/imports", export, headers=key)["id"]


def test_a_fork_starts_at_the_parents_position_with_a_new_seed(ada, ben):
    parent = ada.do(play(ada.create(seed="parent"), ada, moves=8), "resign")
    child = fork(ben, parent, 7, ["me", "open"])
    assert (child["origin"], child["seed"], child["fork"]["moves"], child["status"]) == (
        "fork",
        None,
        5,
        "open",
    )
    assert child["seed_commitment"] != parent["seed_commitment"]
    ada.do(child, "join")
    assert ben.read(child)["state"] == ben.read(parent, "?at=7&seat=0")["state"]
    assert ada.read(child)["can_undo"] is False


@pytest.mark.parametrize(
    ("change", "pointer"), [({"at": 1}, "/at"), ({"at": 999}, "/at"), ({"seats": ["me"] * 3}, "/seats")]
)
def test_a_fork_needs_a_position_and_as_many_seats(ada, change, pointer):
    match = ada.do(ada.create(), "resign")
    body = {"at": 2, "seats": ["me", "me"]} | change
    assert ada.refused("POST", f"/matches/{match['id']}/fork", body)["errors"][0]["pointer"] == pointer


def test_the_longest_chain_of_forks_can_still_be_imported(ada):
    match = ada.do(ada.create(), "resign")
    for _ in range(16):
        match = ada.do(fork(ada, match, 2), "resign")
    assert (
        "16"
        in ada.refused("POST", f"/matches/{match['id']}/fork", {"at": 2, "seats": ["me", "me"]})["detail"]
    )
    assert ada.post("/imports", exported(ada, match))["status"] == "aborted"


def test_bulk_exports_come_in_order_of_ending_and_resume(ada, ben):
    matches = [ada.create("strawberry-ninja", ["me"], visibility="public") for _ in range(23)]
    hidden, running = ben.do(ben.create(), "resign"), ada.create(visibility="public")
    for match in reversed(matches):
        ada.do(match, "resign")
    everything = lines(ada.send("GET", "/exports"))
    assert [export["id"] for export in everything] == [match["id"] for match in reversed(matches)]
    assert verify(everything[0]).ruleset.game.id == "strawberry-ninja"
    ada.do(running, "resign")
    rest = lines(ada.send("GET", f"/exports?after={everything[11]['cursor']}"))
    assert (rest[:-1], rest[-1]["id"]) == (everything[12:], running["id"])
    assert lines(ada.send("GET", "/exports?limit=12")) == everything[:12]
    assert [export["id"] for export in lines(ben.send("GET", "/exports?game=ninjato"))] == [
        hidden["id"],
        running["id"],
    ]


def test_a_match_outlives_its_players_account(ada):
    guest = sign_up("visitor", "guest")
    match = all_decided(seated(ada, guest), ada, guest)
    before = ada.events(match, "&include=state")
    guest.call("DELETE", "/me")
    after = ada.events(match, "&include=state")
    assert [event | {"text": ""} for event in after[: len(before)]] == [
        event | {"text": ""} for event in before
    ]
    export = exported(ada, match)
    assert "visitor" not in json.dumps([after, export])
    assert verify(export).lineage[0].match.result.winners == (0,)
