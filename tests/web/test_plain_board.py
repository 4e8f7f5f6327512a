"""The example package, installed beside a real server and played on the default board."""

import re

from playwright.sync_api import expect

from tests.support.packages import EXAMPLE, install, lay_out
from tests.web.inspection import inspect_each
from tests.web.window import PHONE

EXTRAS = """
from dataclasses import replace
from pathlib import Path
from typing import Literal

from msgspec import Struct
from tatami_auction import AUCTION


class Options(Struct, frozen=True):
    quick_sale: bool = False
    reserve: int = 1
    hall: Literal["east", "west"] = "east"


BOARD = Path(__file__).parent / "board"
GRAND = replace(AUCTION, id="grand", name="Grand", min_seats=5, options_type=Options, board=BOARD)
"""
OWN_PARTS = """
import { html } from "../../html.js";
export const Standing = () => html`<p class="side-box">Drawn by the package</p>`;
"""


def from_the_lobby_to_the_replay(window):
    page = window.go("/")
    expect(page.get_by_role("region", name="Auction")).to_contain_text("2\u20136 players")
    yield "home"
    page.get_by_role("region", name="Auction").get_by_role("button", name="Play the AI").click()
    position = page.get_by_role("region", name="The position")
    expect(position).to_contain_text("For sale: a lot worth")
    expect(page.get_by_role("region", name="Your moves").get_by_role("button")).to_have_count(9)
    yield "moves"
    window.button("Rules").click()
    expect(page.get_by_role("dialog")).to_contain_text("Bid in secret")
    page.keyboard.press("Escape")
    window.button("Hint").click()
    expect(window.prompt.locator("h2")).to_have_text(page.locator(".plain-moves .better").inner_text())
    yield "hint"
    for version in (2, 4, 6):
        window.wait_for_version(version)
        window.button("Bid 2").click()
    expect(window.prompt).to_contain_text("win")
    expect(position).to_contain_text("The sale is over.")
    yield "result"
    page.get_by_role("link", name="Replay").click()
    expect(position).to_contain_text("For sale")
    expect(window.button("Play on")).to_be_enabled()
    yield "replay"


def test_the_example_is_played_from_the_lobby_to_its_replay(start_stack, open_window, tmp_path):
    env = install(EXAMPLE, tmp_path)
    lay_out(tmp_path, "extras", EXTRAS, "grand = extras:GRAND", "broken = extras:MISSING")
    (tmp_path / "board").mkdir()
    (tmp_path / "board/game.js").write_text(OWN_PARTS)
    stack = start_stack(env, parts=["web", "quick", "sweeper"])
    assert "`broken = extras:MISSING` of the package extras is left out" in stack.log("web")

    window = open_window(url=stack.url)
    inspect_each(window, from_the_lobby_to_the_replay(window), "plain")

    # On one screen, a bid is hidden from whoever is handed it next.
    window = open_window(url=stack.url, screen=PHONE)
    page = window.go("/new?game=auction&with=me")
    window.button("Start the match").click()
    window.button("Show my hand").click()
    window.button("Bid 7").click()
    window.button("Show my hand").click()
    page.locator(".scoreline").click()
    log = page.get_by_role("log")
    expect(log).to_contain_text("seals a bid.")
    expect(log).not_to_contain_text("bid of 7")
    window.check_screen()

    # A game with options, a larger table and a part of its own.
    page = window.go("/queue?game=grand")
    expect(page.get_by_role("group", name="Players").get_by_role("radio")).to_have_count(2)
    page = window.go("/new?game=grand")
    page.get_by_label("Quick sale").check()
    page.get_by_label("Reserve").fill("3")
    page.get_by_label("Hall").select_option("west")
    expect(page.locator("summary")).to_have_text("Seed")
    window.check_screen()
    with page.expect_response(re.compile(r"/api/v1/matches$")) as created:
        window.button("Start the match").click()
    assert created.value.json()["options"] == {"quick_sale": True, "reserve": 3, "hall": "west"}
    assert len(created.value.json()["seats"]) == 5
    page.locator(".scoreline").click()
    expect(page.get_by_text("Drawn by the package")).to_be_visible()
