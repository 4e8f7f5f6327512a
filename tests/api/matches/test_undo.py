import pytest

from tests.support.matches import DOJO, play, run_workers, seated, turn


def undo(player, match):
    return player.send("POST", f"/matches/{match['id']}/undo", {"version": match["version"]})


def take_a_card(player, match):
    return player.act(
        match, next(action for action in match["legal_actions"] if action["type"] == "take_card")
    )


def test_actions_are_taken_back_one_by_one(ada):
    start = ada.create()
    visited = ada.act(start, DOJO)
    taken = take_a_card(ada, visited)
    assert (start["can_undo"], visited["can_undo"], taken["can_undo"]) == (False, True, True)
    once = undo(ada, taken).json()
    twice = undo(ada, once).json()
    assert (once["state"], twice["state"], twice["can_undo"]) == (visited["state"], start["state"], False)
    assert [event["undoes"] for event in ada.events(start)[-2:]] == [taken["version"], visited["version"]]


def test_an_undo_and_an_undone_action_may_both_be_repeated(ada):
    start = ada.create()
    visited = ada.act(start, DOJO)
    undone = undo(ada, visited).json()
    for again in (undo(ada, visited).json(), ada.act(start, DOJO)):
        assert (again["version"], again["state"]) == (undone["version"], start["state"])
    assert undo(ada, start).json()["code"] == "stale_version"


def test_an_undone_action_does_not_count_for_the_draws(ada):
    def hand_after_drawing(match):
        return ada.act(ada.act(match, DOJO), {"type": "draw_card"})["state"]

    detour = undo(ada, ada.act(ada.create(seed="s"), DOJO)).json()
    assert hand_after_drawing(detour) == hand_after_drawing(ada.create(seed="s"))


def test_a_draw_cannot_be_undone(ada):
    drawn = ada.act(ada.act(ada.create(), DOJO), {"type": "draw_card"})
    assert (drawn["can_undo"], undo(ada, drawn).json()["code"]) == (False, "cannot_undo")


@pytest.mark.parametrize("seed", ["a", "b", "c"])
def test_nothing_that_showed_a_card_can_be_undone(ada, seed):
    def shown(match):
        state = match["state"]
        return sum(bool(cell and cell["card"]) for cell in state["grid"]) + sum(map(bool, state["movement"]))

    match, revealing = ada.act(ada.create("strawberry-ninja", ["me"], seed=seed)), 0
    for _ in range(20):
        action = next((a for a in match["legal_actions"] if a["type"] == "pass"), match["legal_actions"][-1])
        before, match = match, ada.act(match, action)
        if shown(match) > shown(before):
            revealing += 1
            assert (match["can_undo"], undo(ada, match).json()["code"]) == (False, "cannot_undo")
    assert revealing > 2


def test_only_ones_own_action_while_still_to_act(ada, ben):
    match = seated(ada, ben, game="strawberry-ninja", seed="s")
    shifted = play(match, ada, moves=2)
    assert (shifted["can_undo"], undo(ben, shifted).json()["code"]) == (True, "cannot_undo")
    passed = play(match, ada, until=lambda match: match["to_act"] == 1)
    assert undo(ada, passed).json()["code"] == "cannot_undo"


def test_not_in_a_rated_match(ada):
    match = ada.create(seats=["me", "ai:easy"], rated=True)
    run_workers()
    assert undo(ada, ada.act(ada.read(match), DOJO)).json()["code"] == "cannot_undo"


def test_a_seat_has_a_hundred(ada):
    match = ada.create()
    for _ in range(100):
        match = undo(ada, ada.act(match, DOJO)).json()
    assert "100" in undo(ada, ada.act(match, DOJO)).json()["detail"]


def test_the_clock_returns_to_what_it_was_unless_that_has_run_out(ada, ben, clock):
    mover, start = turn(seated(ada, ben, clock={"move_seconds": 10, "bank_seconds": 20}), ada, ben)
    clock.shift(15)
    visited = mover.act(start, DOJO)
    undone = undo(mover, visited).json()
    assert visited["deadline"] != start["deadline"]
    assert (undone["deadline"], undone["seats"]) == (start["deadline"], start["seats"])
    visited = mover.act(undone, DOJO)
    clock.shift(15)
    assert (mover.read(visited)["can_undo"], undo(mover, visited).json()["code"]) == (False, "cannot_undo")
