"""Editing, pauses, readmission and the rest of what an organizer corrects."""

import csv

import pytest

from server.accounts import moderation
from server.notices.webhooks.models import Delivery
from tests.support.accounts import new_bot, new_guest
from tests.support.background import rebuild
from tests.support.fixtures import sign_up
from tests.support.matches import lines
from tests.support.receiver import dns  # noqa: F401
from tests.support.tournaments import create, do, move_on, play_out, read, refused, running, started, table


def edit(caller, cup, **changes):
    return caller.call("PATCH", f"/tournaments/{cup['id']}", changes)


def history(caller, cup):
    return caller.all(f"/tournaments/{cup['id']}/history?limit=2")[::-1]


def states(*players):
    return [player.all("/me/entries")[0]["state"] for player in players]


def test_any_setting_changes_before_the_start_and_entrants_are_told(ada, ben):
    ben.post("/webhooks", {"url": "https://example.com/hook", "events": ["tournament"]})
    cup = create(ada, ben, ai=["easy"])
    changes = {"name": "Open", "format": "swiss", "ai": ["hard"], "visibility": "private"}
    edited, again = edit(ada, cup, **changes), edit(ada, cup, **changes)
    assert (edited | changes, again, bool(edited["invite"])) == (edited, edited, True)
    assert set(table(ben, cup)) == {"ben", "Hard AI"}
    assert history(ben, cup)[-1]["fields"] == ["name", "format", "ai", "visibility"]
    move_on()
    assert [each.text for each in Delivery.objects.all()] == [
        "“Open” has been changed: name, format, ai, visibility."
    ]
    assert (edit(ada, cup, visibility="public")["invite"], rebuild(check=True)) == (None, [])


@pytest.mark.parametrize(
    "wrong",
    [
        {"entrants": "bots"},
        {"rated": True},
        {"round_start": "manual"},
        {"round_start": {"after_seconds": -1}},
        {"seats": 3},
        {"name": " "},
        {"clock": None},
        {"prize": 1},
    ],
)
def test_a_refused_change_names_its_field_and_changes_nothing(ada, wrong):
    cup = create(ada, new_guest())
    before = read(ada, cup)
    problem = ada.refused("PATCH", f"/tournaments/{cup['id']}", {"name": "Other", **wrong})
    assert (problem["errors"][0]["pointer"].split("/")[1], read(ada, cup)) == (*wrong, before)


def test_rounds_wait_for_their_pause_or_for_the_organizer(ada, ben, cleo, clock):
    cup = started(ada, ada, ben, cleo, format="swiss", rounds=3, round_start={"after_seconds": 60})
    path = f"/tournaments/{cup['id']}"
    assert sorted(states(ada, ben, cleo)) == ["bye", "playing", "playing"]
    assert refused(ada, cup, "next-round", {"round": 2}) == "round_not_ready"
    assert ada.refused("PATCH", path, {"rounds": 2})["code"] == "tournament_not_open"
    assert ben.refused("PATCH", path, {"name": "Mine"})["code"] == "forbidden"
    play_out(cup, ada, ben, cleo)
    assert sorted(states(ada, ben, cleo)) == ["bye", "waiting", "waiting"]
    assert read(ben, cup)["next_round_at"] == "2030-01-01T00:01:00Z"
    for seconds, matches in ((59, 0), (1, 1)):
        clock.shift(seconds)
        move_on()
        assert len(running(ada, cup)) == matches

    edit(ada, cup, round_start="manual")
    play_out(cup, ada, ben, cleo)
    clock.shift(3600)
    move_on()
    assert (read(ben, cup)["next_round"], read(ben, cup)["next_round_at"], rebuild(check=True)) == (
        3,
        None,
        [],
    )
    assert do(ada, cup, "next-round", {"round": 3}) == do(ada, cup, "next-round", {"round": 3})
    move_on()
    play_out(cup, ada, ben, cleo)
    assert [(entry["state"], entry["rank"]) for entry in ada.all("/me/entries")] == [("done", 1)]
    clock.shift(601)
    assert ada.all("/me/entries") == []


def test_manual_rounds_go_on_without_a_banned_organizer(ada, ben, cleo, clock):
    cup = started(ada, ben, cleo, format="swiss", rounds=2, round_start="manual")
    play_out(cup, ben, cleo)
    moderation.set_suspended(ada.id, True)
    move_on()
    clock.shift(60)
    move_on()
    assert len(running(ben, cup)) == 1


@pytest.mark.parametrize(
    ("how", "ending"), [("leave", "finished"), ("remove", "aborted"), ("ban", "aborted")]
)
def test_nobody_waits_for_the_clock_of_one_who_is_out(ada, ben, cleo, how, ending):
    cup = started(ada, ben, cleo, format="knockout", rated=True)
    [match] = running(ada, cup)
    if how == "ban":
        moderation.set_suspended(cleo.id, True)
    else:
        do(*((cleo, cup, how) if how == "leave" else (ada, cup, how, {"username": "cleo"})))
    move_on()
    assert (read(ada, cup)["status"], ada.read(match)["status"]) == ("finished", ending)
    assert [(row["id"], row["rank"]) for row in table(ada, cup).values()] == [(ben.id, 1), (cleo.id, 2)]


def test_an_organizer_cannot_escape_a_rated_match_by_removing_the_rival(ada, ben):
    cup = started(ada, ada, ben, rated=True)
    assert refused(ada, cup, "remove", {"username": "ben"}) == "forbidden"


def test_one_who_is_taken_back_plays_their_walkovers(ada, ben, cleo):
    cup = create(ada, ada, ben, cleo)
    for step in ("start", None):
        moderation.set_suspended(cleo.id, True)
        move_on()
        assert refused(ada, cup, "readmit", {"username": "cleo"}) == "forbidden"
        moderation.set_suspended(cleo.id, False)
        assert do(ada, cup, "readmit", {"username": "cleo"}) == do(ada, cup, "readmit", {"username": "cleo"})
        if step:
            do(ada, cup, step)
    move_on()
    play_out(cup, cleo, ada, ben)
    assert [(name, row["played"]) for name, row in table(ada, cup).items()] == [
        ("cleo", 2),
        ("ada", 2),
        ("ben", 2),
    ]
    told = [
        each["type"] for each in history(ben, cup) if each["entrant"] and each["entrant"]["name"] == "cleo"
    ]
    assert told == ["entered", "withdrawn", "readmitted", "withdrawn", "readmitted"]


def test_one_who_blocks_the_organizer_is_not_taken_back(ada, ben):
    cup = create(ada, ben)
    do(ben, cup, "leave")
    ben.post("/blocks", {"username": "ada"})
    assert refused(ada, cup, "readmit", {"username": "ben"}) == "forbidden"


@pytest.mark.parametrize("format", ["round_robin", "knockout", "swiss"])
def test_a_champion_whose_results_are_voided_is_disqualified(ada, ben, mod, format):
    cup = started(ada, ada, ben, format=format)
    play_out(cup, ada, ben)
    mod.post("/moderation/actions", {"type": "void_results", "target": "ada"})
    assert [(name, row["rank"], row["status"]) for name, row in table(ben, cup).items()] == [
        ("ben", 1, "playing"),
        ("ada", 2, "disqualified"),
    ]
    assert rebuild(check=True) == []


def test_an_owner_is_told_that_their_bot_was_removed_before_the_start(ada, ben):
    ben.post("/webhooks", {"url": "https://example.com/hook", "events": ["tournament"]})
    cup = create(ada, new_bot(ben, "robo"), entrants="bots")
    do(ada, cup, "remove", {"username": "robo"})
    move_on()
    assert [each.text for each in Delivery.objects.all()] == [
        "An entry of yours is out of “Cup”: it was removed."
    ]


def test_an_invite_opens_the_spreadsheet_the_matches_and_the_exports(ada, ben, nobody):
    names = ["-A1", "1e5", "MAR-1", "true", "mark"]
    players = [sign_up(name) for name in names]
    cup = started(ada, *players, format="swiss", rounds=1, visibility="private")
    play_out(cup, *players)
    answer = nobody.send(
        "GET", f"/tournaments/{cup['id']}/standings?format=csv&limit=1&invite={cup['invite']}"
    )
    rows = list(csv.DictReader(answer.content.decode().splitlines()))
    assert {row["name"] for row in rows} == {"'-A1", "'1e5", "'MAR-1", "'true", "mark"}
    shown = [(row["rank"], row["points"], row["tie_breaks"]["buchholz"]) for row in table(ada, cup).values()]
    assert [(int(row["rank"]), float(row["points"]), float(row["buchholz"])) for row in rows] == shown
    for invite, count in ((cup["invite"], 2), ("wrong", 0)):
        query = f"?tournament={cup['id']}&invite={invite}"
        assert len(nobody.all(f"/matches{query}")) == len(lines(ben.send("GET", f"/exports{query}"))) == count
