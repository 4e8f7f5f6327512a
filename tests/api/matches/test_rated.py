"""A rated match cannot be dodged: not by leaving it for ever, and not by asking for deal after deal."""

import pytest

from tests.support.matches import all_decided, run_workers, seated

AGAINST_AI = {"game": "ninjato", "seats": ["me", "ai:easy"], "rated": True}


@pytest.mark.parametrize("clock", [{}, {"clock": None}])
@pytest.mark.parametrize("rival", ["ai:easy", "open"])
def test_it_always_has_a_clock(ada, clock, rival):
    match = ada.create(seats=["me", rival], rated=True, **clock)
    assert match["clock"]["move_seconds"] == 3 * 24 * 3600


def throw_away_a_deal(player):
    assert player.do(player.post("/matches", AGAINST_AI), "resign")["status"] == "aborted"


def wait_for(player, path="/matches", body=AGAINST_AI):
    response = player.send("POST", path, body)
    assert response.json()["code"] == "rate_limited"
    return int(response["Retry-After"])


def test_the_wait_after_three_deals_grows_and_ends(ada, ben, clock):
    table = ben.create(seats=["me", "open"], rated=True)
    for _ in range(3):
        throw_away_a_deal(ada)
    assert wait_for(ada) == 300
    assert wait_for(ada, "/queue", {"game": "ninjato", "rated": True}) == 300
    assert wait_for(ada, f"/matches/{table['id']}/join", {}) == 300
    assert ada.create(seats=["me", "ai:easy"])["status"] == "running"
    clock.shift(300)
    throw_away_a_deal(ada)
    assert wait_for(ada) == 600
    clock.shift(24 * 3600)
    for _ in range(3):
        throw_away_a_deal(ada)


def test_letting_the_clock_run_out_is_no_way_round_it(ada, clock):
    matches = [ada.post("/matches", {**AGAINST_AI, "clock": {"move_seconds": 1}}) for _ in range(3)]
    run_workers()
    clock.shift(1)
    run_workers()
    assert {ada.read(match)["abort_reason"] for match in matches} == {"timed_out"}
    assert wait_for(ada) == 300


def test_the_rival_and_a_real_resignation_cost_no_wait(ada, ben):
    for _ in range(3):
        ada.do(all_decided(seated(ada, ben, rated=True), ada, ben), "resign")
    for _ in range(3):
        ben.do(seated(ada, ben, rated=True), "resign")
    assert ada.post("/matches", AGAINST_AI)["rated"]
