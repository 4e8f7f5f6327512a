"""Learning from a finished match."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.people import shortest
from tests.web.window import DESKTOP, PHONE


@pytest.mark.parametrize(("game", "screen"), [("ninjato", DESKTOP), ("strawberry-ninja", PHONE)])
def test_from_the_result_to_the_better_move_and_another_try(open_window, guest, game, screen):
    match = guest.create(game, ["me", "me"], seed="review", visibility="private")
    while match["status"] == "running":
        enough = match["version"] > 30
        path = f"/matches/{match['id']}/resign"
        match = guest.write(path) if enough else guest.act(match, match["legal_actions"][0])
    window = open_window(guest, screen=screen)
    page = window.show(match)
    page.get_by_role("link", name="Review").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(
        re.compile(r"luck.* and lost [\d.]+ .*by mistakes")
    )
    window.check_screen()

    moves = {move["version"]: move for move in guest.read(f"/matches/{match['id']}/review")["moves"]}
    points = page.locator(".turning-point")
    expect(page.locator(".chances .numbered")).to_have_count(points.count())
    card = points.first.inner_text()
    points.first.get_by_role("link", name="Show on the board").click()
    move = moves[window.version + 1]
    assert all(words in card for words in (move["label"], move["best"][0]["label"], move["why"] or ""))
    expect(window.prompt).to_contain_text(f"Better: {move['best'][0]['label']}")
    window.check_screen()

    window.button("Try it again").click()
    page.wait_for_url(lambda url: match["id"] not in url)
    fork = guest.fetch(window.match)
    assert (fork["fork"]["at"], fork["visibility"]) == (move["version"] - 1, "private")
    assert move["best"][0]["action"] in fork["legal_actions"]


def test_a_passer_by_sees_every_better_move_ringed(open_window, guest):
    match = guest.replay(shortest("ninjato"))
    window = open_window()
    window.expect_errors("404")
    page = window.go(f"/matches/{match['id']}/review")
    expect(page.get_by_role("heading", name="Turning points")).to_be_visible()
    moves = guest.read(f"/matches/{match['id']}/review")["moves"]
    of_each_type = {move["best"][0]["action"]["type"]: move for move in moves if move["best"]}
    assert len(of_each_type) > 8
    for kind, move in of_each_type.items():
        window.go(f"/matches/{match['id']}/review?at={move['version']}")
        window.wait_for_version(move["version"] - 1)
        has_no_piece = kind in ("leave", "banzai", "give_up", "pass", "take_honor")
        assert (page.locator(".board .legal").count() == 0) == has_no_piece, kind
