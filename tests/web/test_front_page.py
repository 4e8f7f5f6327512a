"""Where the front page leads, and that its lists say what is so."""

import re
import subprocess

from playwright.sync_api import expect

from config.local.parts import tatami
from tests.web.window import PHONE


def test_a_visitor_to_a_new_site_reaches_a_review_and_the_tournaments(open_window, start_stack):
    site = start_stack(env={"TATAMI_SIGN_UP": "closed"})
    subprocess.run(tatami("seed"), env=site.env, check=True, capture_output=True)
    window = open_window(url=site.url, screen=PHONE)
    page = window.go("/")
    expect(page.get_by_role("img", name="chance to win")).to_be_visible()
    window.check_screen()
    page.get_by_role("link", name="See the review").click()
    expect(page.locator(".chances")).to_be_visible()
    expect(page.get_by_role("banner").get_by_role("link", name="Log in")).to_be_visible()

    window.go("/").get_by_role("link", name="Play in a tournament").click()
    expect(page.get_by_role("heading", name="Tournaments")).to_be_visible()

    under_a_filter = {
        "/leaderboards?kind=bot": "No bot has a rating in this game yet.",
        "/leaderboards?kind=player": "No person has a rating in this game yet.",
        "/matches?show=running&game=ninjato": "No public match of Ninjato is being played.",
        "/tournaments?show=open": "No public tournament is open for entries.",
    }
    for route, words in under_a_filter.items():
        expect(window.go(route).locator(".empty")).to_have_text(words)


def test_others_matches_show_behind_many_of_ones_own(open_window, guest, new_person):
    other = new_person()
    other.create("strawberry-ninja", ["me"], visibility="public")
    for _ in range(21):
        guest.create("strawberry-ninja", ["me"], visibility="public")
    played = open_window(guest).go("/").get_by_role("region", name="Being played")
    expect(played).to_contain_text(other.name)
    expect(played).not_to_contain_text(guest.name)


def test_a_visitor_sees_a_public_match_begin_and_move_on_and_goes_to_watch(open_window, new_person):
    window = open_window()
    # The list's slow refresh is switched off, so that only the feed can bring the news.
    window.page.add_init_script("window.setInterval = () => 0")
    page = window.go("/")
    played = page.get_by_role("region", name="Being played")
    expect(played.locator(".matches, .empty")).to_be_visible()
    player = new_person()
    match = player.create("ninjato", ["me", "me"], visibility="public")
    row = played.get_by_role("link").filter(has_text=player.name)
    first = match["to_act"]
    expect(row).to_contain_text(f"({first + 1}) to move")
    while match["to_act"] == first:
        match = player.act(match, match["legal_actions"][0])
    expect(row).to_contain_text(f"({2 - first}) to move")
    row.click()
    expect(page).to_have_url(re.compile(f"/matches/{match['id']}"))


def test_a_declined_invitation_is_told_of_until_it_is_dismissed(open_window, guest, new_person):
    friend = new_person()
    declined, withdrawn = (guest.create("ninjato", ["me", f"@{friend.name}"]) for _ in range(2))
    guest.write(f"/matches/{withdrawn['id']}/leave")
    window = open_window(guest)
    page = window.go("/")
    page.get_by_role("region", name="Your matches").wait_for()
    friend.write(f"/matches/{declined['id']}/leave")
    called_off = page.get_by_role("region", name="Called off")
    expect(called_off.get_by_role("link")).to_contain_text(["declined"])
    page.reload()
    expect(called_off.get_by_role("link")).to_have_attribute("href", f"#/matches/{declined['id']}")
    window.button("Dismiss").click()
    expect(called_off).to_have_count(0)

    told = open_window(friend).go("/").get_by_role("region", name="Called off")
    expect(told.get_by_role("link")).to_have_attribute("href", f"#/matches/{withdrawn['id']}")


def test_a_match_past_the_days_limit_is_not_listed_as_rated(open_window, new_person):
    ada, ben = new_person(named=True), new_person(named=True)
    for _ in range(4):
        match = ada.create("ninjato", ["me", f"@{ben.name}"], rated=True, visibility="public")
        match, moved = ben.write(f"/matches/{match['id']}/join"), set()
        while len(moved) < 2:
            mover = [ada, ben][match["to_act"]]
            moved.add(mover.name)
            match = mover.fetch(match)
            match = mover.act(match, match["legal_actions"][0])
        ben.write(f"/matches/{match['id']}/resign")
    window = open_window(ada)
    rows = window.go("/matches").locator(".matches li")
    expect(rows.filter(has_text="Rating +")).to_have_count(3)
    expect(rows.filter(has_text="No rating change").get_by_role("link")).to_have_attribute(
        "href", f"#/matches/{match['id']}"
    )
    window.go(f"/players/{ben.name}")
    expect(rows.filter(has_text="Rating \N{MINUS SIGN}")).to_have_count(3)
