"""Learning from a finished match."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.people import shortest
from tests.web.window import DESKTOP, PHONE


@pytest.mark.parametrize(("game", "screen"), [("ninjato", DESKTOP), ("strawberry-ninja", PHONE)])
def test_from_the_result_to_the_better_move_and_a_new_match(open_window, guest, game, screen):
    match = guest.create(game, ["me", "me"], seed="review", visibility="private")
    while match["status"] == "running":
        enough = match["version"] > 30
        path = f"/matches/{match['id']}/resign"
        match = guest.write(path) if enough else guest.act(match, match["legal_actions"][0])
    window = open_window(guest, screen=screen)
    page = window.show(match)
    page.get_by_role("link", name="Review").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text(re.compile("given up|loses"))
    *parts, result = [
        float(text.replace("\N{MINUS SIGN}", "-")) for text in page.locator(".walk dd").all_inner_texts()
    ]
    assert sum(parts) == pytest.approx(result)
    expect(page.locator(".yardstick")).to_contain_text("Medium AI")
    window.check_screen()

    moves = {move["version"]: move for move in guest.read(f"/matches/{match['id']}/review")["moves"]}
    points = page.locator(".turning-point")
    expect(page.locator(".chances .numbered")).to_have_count(points.count())
    card = points.first.inner_text()
    points.first.get_by_role("link", name="Show on the board").click()
    move = moves[window.version + 1]
    assert all(words in card for words in (move["label"], move["best"][0]["label"], move["why"] or ""))
    expect(window.prompt).to_contain_text(f"Better: {move['best'][0]['label']}")
    expect(window.prompt).to_contain_text(f"Played: {move['label']}")
    expect(page.locator(".choices li").first).to_contain_text(move["best"][0]["label"])
    window.check_screen()

    window.button("Play on").click()
    page.wait_for_url(lambda url: match["id"] not in url)
    fork = guest.fetch(window.match)
    assert (fork["fork"]["at"], fork["visibility"]) == (move["version"] - 1, "private")
    assert move["best"][0]["action"] in fork["legal_actions"]


def test_a_move_is_tried_again_on_a_shared_private_match(open_window, guest, new_person):
    players = [guest, new_person()]
    match = guest.create("ninjato", ["me", "link"], seed="review", visibility="private")
    path, invite = f"/matches/{match['id']}", match["invite"]
    seat = players[1].write(f"{path}/join", invite=invite)["to_act"]
    match = players[seat].fetch(match)
    match = players[seat].act(match, next(each for each in match["legal_actions"] if each["type"] == "raid"))
    guest.write(f"{path}/resign")
    window = open_window(screen=PHONE)
    window.expect_errors("404")
    page = window.go(f"{path}/review?invite={invite}&seat={seat}")
    page.get_by_role("link", name="Step through them").click()
    expect(page.locator(".board .played").first).to_be_visible()
    expect(window.button("Play on")).to_have_count(0)
    page.get_by_role("link", name="Try it again").click()
    window.button("Train at the dojo").click()

    actions = guest.read(f"{path}/review/moves/{match['version']}")["actions"]
    [played] = [each["loss"] for each in actions if each["played"]]
    [tried] = [each["loss"] for each in actions if each["action"]["type"] == "visit_dojo"]
    verdict = "Better" if tried < played else "Worse"
    expect(window.prompt).to_contain_text(
        f"{verdict} than the move played, by {abs(played - tried):.1f} honor"
    )
    window.check_screen()
    page.get_by_role("link", name="Back to the review").click()
    expect(page.locator(".walk")).to_be_visible()


def test_after_an_undo_a_move_has_the_number_that_the_replay_gives_it(open_window, guest):
    match = guest.create("ninjato", ["me", "me"], seed="review")
    path = f"/matches/{match['id']}"
    match = guest.act(match, {"type": "visit_dojo"})
    match = guest.write(f"{path}/undo", version=match["version"])
    match = guest.act(match, {"type": "visit_dojo"})
    guest.write(f"{path}/resign")
    window = open_window(guest)
    window.expect_errors("404")
    page = window.go(f"{path}?at={match['version']}")
    expect(page.get_by_role("slider")).to_have_value("3")
    window.go(f"{path}/review?at={match['version']}")
    expect(page.get_by_role("heading", name="Move 3")).to_be_visible()


def test_a_passer_by_sees_every_better_move_ringed(open_window, guest):
    match = guest.replay(shortest("ninjato"))
    window = open_window()
    window.expect_errors("404")
    page = window.go(f"/matches/{match['id']}/review")
    expect(page.get_by_role("heading", name="Turning points")).to_be_visible()
    high, low = sorted(match["result"]["scores"], reverse=True)
    expect(page.get_by_role("heading", level=1)).to_contain_text(re.compile(f"wins, {high} to {low}. .*uck"))
    expect(page.locator(".walk dd").last).to_contain_text(f"{high - low}.0")
    expect(page.locator(".chances .swing")).to_have_count(3)
    moves = guest.read(f"/matches/{match['id']}/review")["moves"]
    of_each_type = {move["best"][0]["action"]["type"]: move for move in moves if move["best"]}
    assert len(of_each_type) > 8
    for kind, move in of_each_type.items():
        window.go(f"/matches/{match['id']}/review?at={move['version']}")
        window.wait_for_version(move["version"] - 1)
        has_no_piece = kind in ("leave", "banzai", "give_up", "pass", "take_honor")
        assert (page.locator(".board .legal.better").count() == 0) == has_no_piece, kind
