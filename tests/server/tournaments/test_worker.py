"""A tournament always ends, whatever becomes of its entrants, its matches and its worker."""

from contextlib import suppress
from itertools import count

import pytest

from events.jobs import Claim
from events.models import Item
from server.accounts import erasure, moderation, quotas, tokens
from server.matches.commands import playing
from server.matches.storage import service_time
from server.notices.webhooks.models import Delivery
from server.tournaments import storage, worker
from server.tournaments.models import Name, Standing, Summary
from tests.support.accounts import at_once
from tests.support.background import rebuild
from tests.support.fixtures import sign_up
from tests.support.matches import run_workers
from tests.support.receiver import dns  # noqa: F401
from tests.support.tournaments import create, do, move_on, pairings, play_out, read, running, started, table

DEPARTURES = {
    "leaves": (lambda cup, organizer, who: do(who, cup, "leave"), "left"),
    "removed": (lambda cup, organizer, who: do(organizer, cup, "remove", {"username": who.id}), "removed"),
    "banned": (lambda cup, organizer, who: moderation.set_suspended(who.id, True), "removed"),
    "erased": (lambda cup, organizer, who: erasure.erase_person(tokens.authenticate(who.token)), "left"),
}


def test_it_starts_on_time_or_is_called_off(ada, ben, clock):
    soon = "2030-01-01T01:01:00+01:00"
    cups = [create(ada, ada, ben, starts_at=soon), create(ada, ada, starts_at=soon), create(ada, ada, ben)]

    def after(seconds):
        clock.shift(seconds)
        move_on()
        return [read(ada, cup)["cancel_reason"] or read(ada, cup)["status"] for cup in cups]

    assert after(59) == ["open", "open", "open"]
    assert after(1) == ["running", "too_few_entrants", "open"]
    assert after(30 * 86400)[2] == "expired"
    assert rebuild(check=True) == []


@pytest.mark.parametrize("how", DEPARTURES)
def test_one_who_goes_loses_the_rest_by_walkover(ada, ben, cleo, how):
    dan, (depart, status) = sign_up("dan"), DEPARTURES[how]
    cup = do(dan, create(dan, ada, ben, cleo), "start")
    depart(cup, dan, cleo)
    move_on()
    play_out(cup, ada, ben)
    rows = [(row["account_id"], row["points"], row["status"]) for row in table(ada, cup).values()]
    assert rows == [(ada.id, 2, "playing"), (ben.id, 1, "playing"), (cleo.id, 0, status)]
    assert sorted(pairing["status"] for pairing in pairings(ada, cup)) == ["finished", "walkover", "walkover"]
    assert read(ada, cup)["status"] == "finished"


def test_an_erased_organizers_open_one_is_cancelled_and_a_running_one_goes_on(ada, ben, cleo):
    waiting, going = create(ada, ben), started(ada, ada, ben, cleo)
    erasure.erase_person(tokens.authenticate(ada.token))
    move_on()
    play_out(going, ben, cleo)
    assert (read(ben, waiting)["cancel_reason"], read(ben, going)["status"]) == ("organizer_gone", "finished")
    assert (read(ben, going)["name"], Name.objects.count()) == ("Unnamed tournament", 0)
    assert "Deleted player" in table(ben, going)


def test_nobody_turning_up_still_gives_a_winner(ada, ben, cleo, clock):
    service_time.beat()
    cup = started(ada, ada, ben, cleo, format="knockout", clock={"move_seconds": 1})
    for _ in range(6):
        clock.shift(0.6)
        service_time.beat()
        run_workers()
        move_on()
    assert (read(ada, cup)["status"], [row["rank"] for row in table(ada, cup).values()]) == (
        "finished",
        [1, 2, 3],
    )
    assert [row["performance"] or 0 for row in table(ada, cup).values()] == [0, 0, 0]


def test_an_entrant_at_their_quota_still_plays(ada, ben, monkeypatch):
    monkeypatch.setitem(quotas.QUOTAS, "running_matches", quotas.Quota(1, "matches"))
    ben.create()
    assert len(running(ben, started(ada, ada, ben))) == 1


def test_tournaments_hold_no_more_matches_between_ais_than_the_quota_allows(ada):
    cup = started(ada, ada, ai=["easy", "medium", "hard"], at_once=50, matches_per_pairing=20)

    def between_ais():
        return [match["id"] for match in running(ada, cup) if not match["your_seats"]]

    [first] = between_ais()
    playing.abort(first)
    move_on()
    [second] = between_ais()
    assert (second != first, len(running(ada, cup))) == (True, 2)
    assert quotas.QUOTAS["tournaments"].most <= quotas.QUOTAS["ai_only_matches"].most


def test_an_aborted_match_is_replayed_once(ada, ben):
    cup = started(ada, ada, ben)
    for _ in range(2):
        [match] = running(ada, cup)
        playing.abort(match["id"])
        move_on()
    [pairing] = pairings(ada, cup)
    assert (read(ada, cup)["status"], pairing["matches"][0]["status"]) == ("finished", "void")


@pytest.mark.slow
def test_levels_of_the_ai_play_by_themselves(ada):
    cup = started(ada, ai=["easy", "medium"], rated=True)
    run_workers()
    move_on()
    assert read(ada, cup)["status"] == "finished"
    assert {name: row["played"] for name, row in table(ada, cup).items()} == {"Easy AI": 1, "Medium AI": 1}


@pytest.mark.slow
def test_a_worker_that_dies_at_any_event_pairs_nobody_twice_and_skips_nobody(ada, monkeypatch):
    players = [sign_up(f"player{number}") for number in range(5)]
    cup = do(ada, create(ada, *players, format="swiss", rounds=3), "start")
    append = storage.append

    def die_ever_later():
        for limit in count():
            appended = count()

            def dying(tournament, change, limit=limit, appended=appended):
                if next(appended) == limit:
                    raise KeyboardInterrupt
                append(tournament, change)

            monkeypatch.setattr(storage, "append", dying)
            Item.objects.update(leased_until=None)
            with suppress(KeyboardInterrupt):
                move_on()
                break

    die_ever_later()
    play_out(cup, *players, between=die_ever_later)
    recorded = sorted(match["id"] for pairing in pairings(ada, cup) for match in pairing["matches"])
    assert recorded == sorted(match["id"] for match in ada.all("/matches"))
    assert (len(recorded), read(ada, cup)["status"]) == (6, "finished")


@pytest.mark.slow
def test_rival_workers_and_commands(committed_db):
    players = [sign_up(f"player{number}") for number in range(6)]
    cup = create(players[0])
    at_once([lambda player=player: do(player, cup, "join") for player in players * 2])
    at_once([lambda: do(players[0], cup, "start")] * 2)
    at_once([lambda: worker.advance(Claim(cup["id"], 1, "", 0, 1, None))] * 4)
    assert (len(running(players[0], cup)), len(pairings(players[0], cup))) == (3, 15)


def test_rebuild_recreates_the_summaries(ada, ben, cleo):
    cups = [started(ada, ada, ben, cleo), create(ada, ben, visibility="private")]
    before = [read(ada, cup) for cup in cups]
    Summary.objects.filter(id=cups[0]["id"]).update(under_way=[])
    Summary.objects.filter(id=cups[1]["id"]).update(id="stray")
    faults = {
        f"Tournament {cups[0]['id']}: tournament differs in under_way.",
        f"Tournament {cups[1]['id']}: tournament has 0 rows instead of 1.",
        "Tournament stray: tournament has 1 rows instead of 0.",
    }
    assert set(rebuild(check=True)) == set(rebuild(check=False)) == faults
    assert ([read(ada, cup) for cup in cups], rebuild(check=True)) == (before, [])


def test_an_entrant_is_told_of_the_start_each_match_and_the_end(ada, ben):
    ben.post("/webhooks", {"url": "https://example.com/hook", "events": ["tournament"]})
    play_out(started(ada, ada, ben, name="{Cup}"), ada, ben)
    assert sorted(Delivery.objects.values_list("text", flat=True)) == [
        "Your match in round 1 of “{Cup}” has started.",
        "“{Cup}” has finished.",
        "“{Cup}” has started.",
    ]


def test_standings_are_read_without_a_fold_and_mended_by_rebuild(ada, ben, cleo, monkeypatch):
    cup = started(ada, ada, ben, cleo)
    assert rebuild(check=True) == []
    play_out(cup, ada, ben, cleo)
    with monkeypatch.context() as patch:
        patch.setattr(storage, "stream", None)
        right = table(ada, cup)
        assert [(name, row["points"]) for name, row in right.items()] == [("ada", 2), ("ben", 1), ("cleo", 0)]
        assert [entry["rank"] for entry in ben.all("/me/entries")] == [2]
    Standing.objects.filter(place=1).delete()
    assert rebuild(check=False) == [f"Tournament {cup['id']}: standing has 2 rows instead of 3."]
    assert table(ada, cup) == right


@pytest.mark.parametrize("read_first", [False, True])
def test_a_change_by_an_earlier_release_reaches_the_standings(ada, ben, monkeypatch, read_first):
    cup = create(ada, ada)
    with monkeypatch.context() as patch:
        patch.setattr(storage, "_write_standings", lambda tournament: None)
        do(ben, cup, "join")
        Summary.objects.update(standings_version=None if read_first else 2)
    if read_first:
        assert set(table(ada, cup)) == {"ada", "ben"}
    assert (rebuild(check=True), Standing.objects.count()) == ([], 2)
