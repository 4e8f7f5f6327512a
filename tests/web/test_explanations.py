"""What a table says of the things that its board does not show."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.people import PASSWORD, recordings
from tests.web.window import PHONE


def under_way(*players, **settings):
    """A match of Ninjato in which each has made a move, so that leaving it is a loss."""
    match = players[0].create("ninjato", ["me", *(f"@{other.name}" for other in players[1:])], **settings)
    for other in players[1:]:
        match = other.write(f"/matches/{match['id']}/join")
    waiting = set(range(len(players)))
    while waiting:
        waiting.discard(seat := match["to_act"])
        seen = players[seat].fetch(match)
        match = players[seat].act(seen, seen["legal_actions"][0])
    return match


def test_resigning_says_what_comes_of_it(open_window, guest, new_person):
    window = open_window(guest, screen=PHONE)
    for match, said in (
        (guest.create("strawberry-ninja", ["me"]), "the match is called off"),
        (under_way(guest, new_person()), "The match ends."),
        (under_way(guest, new_person(), new_person()), "with the medium AI in your place"),
    ):
        page = window.show(match)
        window.button("Resign").click()
        expect(page.get_by_role("dialog")).to_contain_text(said)
    window.confirm("Resign")
    expect(page.locator(".players")).to_contain_text("resigned, AI plays")
    window.check_screen()


def test_the_host_can_call_off_a_match_between_ai_seats(open_window, guest):
    match = guest.create("ninjato", ["ai:hard"] * 4)
    window = open_window(guest, screen=PHONE)
    page = window.go(f"/matches/{match['id']}")
    window.button("Call it off").click()
    window.confirm("Call it off")
    expect(page.get_by_text("Called off by its host").first).to_be_visible()
    assert guest.read(f"/matches/{match['id']}")["abort_reason"] == "creator_left"


def test_a_grey_undo_says_why(open_window, guest, new_person):
    rival = new_person()
    match = guest.create("ninjato", ["me", "open"], seed="first")
    match = rival.write(f"/matches/{match['id']}/join")
    for person, said in ((guest, "no move this turn"), (rival, "only while it is still your turn")):
        window = open_window(person, screen=PHONE)
        page = window.show(match)
        window.button("Undo").tap(force=True)
        expect(page.locator(".toast")).to_contain_text(said)


def test_a_rated_match_tells_the_change_or_that_it_is_past_the_days_limit(open_window, new_person):
    ada, ben = new_person(named=True), new_person(named=True)
    window = open_window(ada, screen=PHONE)
    for _ in range(3):
        third = ben.write(f"/matches/{under_way(ada, ben, rated=True)['id']}/resign")
    now, before, _ = (
        point["rating"] for point in ada.read(f"/players/{ada.name}/ratings/ninjato")["results"]
    )
    window.show(third)
    expect(window.prompt.locator("p")).to_have_text(
        f"Your rating went from {before} to {now} (+{now - before})."
    )
    window.check_screen()

    fourth = under_way(ada, ben, rated=True)
    page = window.show(fourth)
    page.locator(".scoreline").click()
    expect(page.locator(".side").get_by_role("note")).to_contain_text(
        f"will not count between you and {ben.name}"
    )
    ben.write(f"/matches/{fourth['id']}/resign")
    expect(window.prompt).to_contain_text(f"did not count between you and {ben.name}")


@pytest.mark.parametrize("visibility", ["unlisted", "private"])
def test_a_login_that_ends_at_a_table_is_told_and_leads_back(open_window, new_person, visibility):
    ada = new_person(named=True)
    match = ada.create("strawberry-ninja", ["me"], visibility=visibility)
    window = open_window(ada)
    window.expect_errors("status of 40[14]")
    page = window.show(match)
    ada.post("/logout", json={})
    # Any request finds it out, and the page may have made one already.
    window.button("Hint").evaluate_all("(buttons) => buttons[0]?.click()")
    page.get_by_text(f"Your login as {ada.name} has ended").wait_for()
    page.get_by_role("link", name="Log in again").click()
    page.get_by_label("Name").fill(ada.name)
    page.get_by_label("Password").fill(PASSWORD)
    window.button("Log in").click()
    page.locator(".prompt.yours").wait_for()


def test_hints_for_a_token_ring_it_promise_no_honor_and_differ(open_window, guest):
    recording = recordings("ninjato")[0]
    move = next(move for move, action in enumerate(recording["actions"]) if action["type"] == "place_token")
    window = open_window(guest)
    page = window.show(guest.replay(recording, move))
    window.button("Show my hand").click()
    window.button("Hint").click()
    texts = []
    for number in (1, 2, 3):
        expect(window.prompt).to_contain_text(f"Hint {number} of")
        texts.append(window.prompt.locator("h2").inner_text())
        clan, worth = re.search(r"to (\S+), with a token worth (\d)", texts[-1]).groups()
        expect(page.locator(".board .legal")).to_have_accessible_name(f"{clan}, {worth} honor")
        window.button("Next hint").click()
    assert len(set(texts)) == len(texts)
    assert not any("honor" in text for text in texts)
