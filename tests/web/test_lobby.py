"""Finding, making and listing matches."""

import re

from playwright.sync_api import expect

from tests.support.environment import ROOT
from tests.web.clicks import click_action
from tests.web.window import PHONE


def test_the_form_makes_the_match_that_it_shows(open_window, guest, new_person):
    friend = new_person()
    window = open_window(guest)
    page = window.go("/new")
    page.get_by_label("Strawberry Ninja").check()
    page.get_by_role("radio", name="3").check()
    page.get_by_label("Seat 2", exact=True).select_option("ai:hard")
    page.get_by_label("Seat 3", exact=True).select_option("@")
    page.get_by_label("Name for seat 3").fill(friend.name)
    page.get_by_label("Difficult").check()
    page.get_by_label("Choose the field cards").check()
    for card, count in {"Strawberries": "5", "Gopher Hole": "4", "Catnip": "1"}.items():
        page.get_by_label(card).select_option(count)
    page.get_by_label("Time for each move").select_option(label="5 minutes")
    page.get_by_label("Bank for the match").select_option(label="15 minutes")
    page.get_by_label("When time runs out").select_option("forfeit")
    page.get_by_text("Seed and edition").click()
    page.get_by_label("Seed").fill("picnic")
    window.button("Create the match").click()

    match = guest.fetch(window.match)
    assert [seat["name"] for seat in match["seats"]] == [guest.name, "Hard AI", friend.name]
    assert match["options"]["difficult"] is True
    assert sorted(match["options"]["field"]) == ["catnip", *["gopher_hole"] * 4, *["strawberries"] * 5]
    assert match["clock"] == {"move_seconds": 300, "bank_seconds": 900, "on_timeout": "forfeit"}
    assert (match["seed"], match["visibility"]) == ("picnic", "unlisted")

    invited = open_window(friend)
    invited.go("/").get_by_role("link", name="You are invited").click()
    invited.button("Decline").click()
    expect(page.get_by_text("an invitation was declined")).to_be_visible()


def test_a_refused_form_names_the_cause_and_keeps_its_values(open_window, guest):
    window = open_window(guest)
    window.expect_errors(r"status of 400.*/matches")
    page = window.go("/new?with=@nobody-at-all")
    window.button("Create the match").click()
    expect(page.get_by_role("alert")).to_contain_text("Seat 2: Nobody of that name")
    expect(page.get_by_label("Name for seat 2")).to_have_value("nobody-at-all")


def test_an_uploaded_edition_is_drawn_and_played(open_window, guest, tmp_path):
    text = (ROOT / "seeds/editions/ninjato/standard-1.toml").read_text()
    text = re.sub(r"(?m)^(\w+) = \{", r"own-\1 = {", text)
    text = re.sub(r'style = "\w+", cost = [^,]+', 'style = "mantis", cost = "any"', text)
    (tmp_path / "mine.toml").write_text(text)
    window = open_window(guest)
    page = window.go("/new")
    page.get_by_text("Seed and edition").click()
    page.get_by_label("Seed").fill("first")
    page.locator("input[type=file]").set_input_files(tmp_path / "mine.toml")
    page.get_by_text("your edition").wait_for()
    window.button("Start the match").click()

    page.get_by_role("button", name="Mantis style").first.click()
    page.get_by_role("button", name="Learn for a").click()
    expect(page.locator(".tray .tile")).to_have_count(1)
    assert guest.actions(window.match)[0]["skill"].startswith("own-")
    click_action(page, "ninjato", {"type": "raid", "house": 0, "approach": "stealth"})
    expect(page.get_by_role("region", name="Raid")).to_contain_text("Sentry")


def test_an_open_table_is_joined_and_the_lobby_says_whose_turn_it_is(open_window, guest, new_person):
    host = new_person()
    match = host.create("strawberry-ninja", ["me", "open"], visibility="public")
    window = open_window(guest)
    page = window.go("/")
    page.get_by_role("region", name="Open tables").get_by_role("link", name=host.name).click()
    window.button("Take a seat").click()
    expect(window.prompt).to_contain_text(f"{host.name} is to lay out the field")

    page.get_by_role("link", name="Tatami").click()
    mine = page.get_by_role("region", name="Your matches")
    expect(mine).to_contain_text(f"{host.name} to move")
    match = host.fetch(match)
    while match["to_act"] == 0:
        match = host.act(match, match["legal_actions"][0])
    expect(mine).to_contain_text("Your turn")


def test_the_queue_seats_two_players_and_their_result_is_ranked(open_window, new_person):
    ada, ben = new_person(named=True), new_person(named=True)
    windows = [open_window(ada), open_window(ben, screen=PHONE)]
    for window in windows:
        window.go("/queue").get_by_label("Rated").check()
        window.button("Find a match").click()
    assert windows[0].match == windows[1].match
    match = ada.fetch(windows[0].match)
    assert (match["origin"], match["rated"]) == ("queue", True)
    expect(windows[0].button("Resign")).to_be_visible()
    expect(windows[0].button("Hint")).to_have_count(0)

    for _ in range(8):
        mover = ada if match["seats"][match["to_act"]]["name"] == ada.name else ben
        match = mover.fetch(match)
        match = mover.act(match, match["legal_actions"][0])
    ben.write(f"/matches/{match['id']}/resign")

    rating = ada.read(f"/players/{ada.name}")["ratings"][0]["rating"]
    for window in windows:
        page = window.go("/leaderboards")
        expect(page.get_by_role("row", name=ada.name)).to_contain_text(str(rating))
        window.check_screen()
        page.get_by_role("main").get_by_role("link", name=ada.name).click()
        expect(page.get_by_role("img", name=f"Rating from 1500 to {rating}")).to_be_visible()
        window.check_screen()


def test_leaving_the_queue_withdraws_the_entry(open_window, guest):
    window = open_window(guest)
    window.go("/queue").get_by_role("radio", name="4").check()
    window.button("Find a match").click()
    window.button("Stop looking").wait_for()
    assert [entry["players"] for entry in guest.read("/queue")["results"]] == [4]
    window.button("Stop looking").click()
    window.button("Find a match").wait_for()
    assert guest.read("/queue")["results"] == []


def test_an_unknown_match_says_so(open_window):
    window = open_window()
    window.expect_errors("status of 404")
    expect(window.go("/matches/missing").get_by_role("alert")).to_contain_text("match")


def test_the_expert_is_offered_only_in_a_game_that_has_one(open_window, guest):
    window = open_window(guest)
    page = window.go("/new")
    page.get_by_label("Strawberry Ninja").check()
    page.get_by_role("radio", name="2").check()
    expect(page.get_by_label("Seat 2", exact=True)).to_contain_text("Hard AI")
    expect(page.get_by_label("Seat 2", exact=True)).not_to_contain_text("Expert AI")
    page.get_by_label("Ninjato").check()
    page.get_by_label("Seat 2", exact=True).select_option(label="Expert AI")
    window.button("Start the match").click()
    assert guest.fetch(window.match)["seats"][1]["level"] == "expert"
