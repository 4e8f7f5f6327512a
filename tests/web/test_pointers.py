"""A first match teaches itself."""

import pytest
from playwright.sync_api import expect

from tests.web.clicks import click_action
from tests.web.people import recordings, shortest
from tests.web.window import PHONE

NINJATO = {
    "Raid a house": "place",
    "then Attack": "fight",
    "cheapest treasure": "banzai",
    "an elite guards it": "banzai",
    "You can afford": "place",
    "Short of cards": "place",
    "clans are scored": "place",
    "once in every round": "place",
}
STRAWBERRY_NINJA = {
    "Two catches win": "lay_out",
    "second slide": "shift",
    "no hurry": "pounce",
    "There is the Ninja": "shift",
    "repeats four steps": "shift",
}


def take_the_screen(window, match):
    window.wait_for_version(match["version"])
    window.page.locator(".prompt.yours").or_(window.button("Show my hand")).first.wait_for()
    if window.button("Show my hand").count():
        window.button("Show my hand").click()
    window.page.locator(".prompt.yours").wait_for()


@pytest.mark.parametrize(("game", "moments"), [("ninjato", NINJATO), ("strawberry-ninja", STRAWBERRY_NINJA)])
def test_each_pointer_comes_once_at_its_moment_and_covers_nothing(open_window, guest, game, moments):
    recording = recordings(game)[0]
    match = guest.replay(recording, 0)
    window = open_window(guest, screen=PHONE)
    pointer = window.show(match).get_by_role("note", name="Pointer")
    shown = []
    for action in recording["actions"]:
        take_the_screen(window, match)
        if pointer.count():
            [words] = (words for words in moments if words in pointer.inner_text())
            shown.append((words, match["state"]["phase"]))
            box = pointer.bounding_box()
            assert box["y"] + box["height"] <= window.prompt.bounding_box()["y"] + 1
        if len(shown) == len(moments):
            break
        match = guest.act(match, action)
    assert sorted(shown) == sorted(moments.items())


def test_pointers_are_dismissed_turned_off_and_brought_back(open_window, guest):
    recording = shortest("strawberry-ninja")
    match = guest.replay(recording, 0)
    window = open_window(guest, screen=PHONE)
    page = window.show(match)
    pointer = page.get_by_role("note", name="Pointer")
    window.button("Got it").click()
    expect(pointer).to_have_count(0)
    page.reload()
    take_the_screen(window, match)
    expect(pointer).to_have_count(0)

    click_action(page, match["game"], recording["actions"][0])
    expect(pointer).to_contain_text("second slide")
    window.button("No more pointers").click()
    window.show(match := guest.replay(recording, 10))
    expect(pointer).to_have_count(0)

    window.show(guest.replay(recording, 0))
    window.button("Settings").click()
    expect(page.get_by_label("Show pointers")).not_to_be_checked()
    window.button("Start the pointers again").click()
    window.button("Close").click()
    expect(pointer).to_contain_text("Two catches win")
