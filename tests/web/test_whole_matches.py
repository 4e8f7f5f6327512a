"""From the front page to the result by keyboard alone, as a visitor with no account."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from tests.web.clicks import click_action
from tests.web.keyboard import ByKeys
from tests.web.window import DESKTOP, PHONE

SETTLED = '.table:not([aria-busy="true"]) :is(.prompt.yours, .prompt a)'


@pytest.mark.parametrize(
    ("game", "name", "screen"),
    [("ninjato", "Ninjato", DESKTOP), ("strawberry-ninja", "Strawberry Ninja", PHONE)],
    ids=["ninjato", "strawberry-ninja"],
)
def test_a_visitor_plays_a_match_to_its_end_by_keyboard(open_window, guest, game, name, screen):
    window = open_window(screen=screen)
    page = window.go("/")
    # The button asks for a random deal, and the test must be the same every time.
    page.route(
        "**/api/v1/matches",
        lambda route: route.continue_(post_data=route.request.post_data_json | {"seed": "by clicks"}),
    )
    ByKeys(page.get_by_role("region", name=name).get_by_role("button", name="Play")).click()
    match = window.match
    token = page.evaluate("JSON.parse(localStorage['tatami.session']).token")
    guest.headers["Authorization"] = f"Bearer {token}"

    # The API is only read, to know which moves there are to choose from.
    choices = Random(1)
    made = []
    while True:
        page.locator(SETTLED).first.wait_for()
        match = guest.fetch(match)
        if match["status"] != "running":
            break
        made.append(choices.choice(match["legal_actions"]))
        click_action(ByKeys(page), game, made[-1])
        expect(page.locator(".table")).not_to_have_attribute("data-version", str(match["version"]))

    assert match["result"]["reason"] == "completed"
    record = guest.read(f"/matches/{match['id']}/export")
    assert [event["action"] for event in record["events"] if event.get("by") == "player"] == made
    expect(window.prompt).to_contain_text(re.compile("win|loses"))
    if game == "ninjato":
        best_first = sorted(match["result"]["scores"], reverse=True)
        expect(page.locator(".final-score .total")).to_have_text([str(score) for score in best_first])

    ByKeys(window.button("Rematch")).click()
    page.wait_for_url(lambda url: match["id"] not in url)
    page.locator(".prompt.yours").wait_for()
    assert guest.fetch(window.match)["status"] == "running"
