"""Finding, making and listing matches."""

import re
import tomllib

import pytest
from playwright.sync_api import expect

from tests.support.environment import ROOT
from tests.web.clicks import click_action

EDITION = b"""
[field]
strawberries = { effect = "none", copies = 9 }
owl = { effect = "peek_any" }
"""


def chosen_cards(page):
    return page.get_by_label("Cards", exact=True).locator("option:checked")


def upload(page, content, name="mine.toml"):
    page.locator("input[type=file]").set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": content}
    )


def test_the_form_makes_the_match_that_it_shows(window, open_window, guest, new_person):
    friend = new_person()
    window.become(guest)
    page = window.go("/new")
    page.get_by_label("Strawberry Ninja").check()
    page.get_by_role("radio", name="3").check()
    page.get_by_label("Seat 2", exact=True).select_option("ai:hard")
    page.get_by_label("Seat 3", exact=True).select_option("@")
    page.get_by_label("Name for seat 3").fill(f"@{friend.name} ")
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
    invited.confirm("Decline")
    expect(page.locator(".waiting-room").get_by_role("status")).to_contain_text("declined")


def test_a_refused_form_names_the_cause_and_keeps_its_values(window, guest):
    window.become(guest)
    window.expect_errors(r"status of 400.*/matches")
    page = window.go("/new?with=@nobody-at-all")
    window.button("Create the match").click()
    expect(page.get_by_role("alert")).to_contain_text("Seat 2: Nobody of that name")
    expect(page.get_by_label("Name for seat 2")).to_have_value("nobody-at-all")


def test_an_uploaded_edition_is_drawn_and_played(window, guest, tmp_path):
    text = (ROOT / "seeds/editions/ninjato/standard-1.toml").read_text()
    text = re.sub(r"(?m)^(\w+) = \{", r"own-\1 = {", text)
    text = re.sub(r'style = "\w+", cost = [^,]+', 'style = "mantis", cost = "any"', text)
    (tmp_path / "mine.toml").write_text(text)
    window.become(guest)
    page = window.go("/new")
    page.get_by_text("Seed and edition").click()
    page.get_by_label("Seed").fill("first")
    page.locator("input[type=file]").set_input_files(tmp_path / "mine.toml")
    expect(chosen_cards(page)).to_have_text("mine.toml")
    window.button("Start the match").click()

    page.get_by_role("button", name="Mantis style").first.click()
    page.get_by_role("button", name="Learn for a").click()
    expect(page.locator(".tray .tile")).to_have_count(1)
    assert guest.actions(window.match)[0]["skill"].startswith("own-")
    click_action(page, "ninjato", {"type": "raid", "house": 0, "approach": "stealth"})
    expect(page.get_by_role("region", name="Raid")).to_contain_text("Sentry")
    window.button("Settings").click()
    expect(page.get_by_role("dialog")).to_contain_text("mine.toml")


def test_an_open_table_is_joined_and_the_lobby_says_whose_turn_it_is(window, guest, new_person):
    host = new_person()
    match = host.create("strawberry-ninja", ["me", "open"], visibility="public")
    window.become(guest)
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


def test_an_unknown_match_says_so(window):
    window.expect_errors("status of 404")
    expect(window.go("/matches/missing").get_by_role("alert")).to_contain_text("match")


def test_the_expert_is_offered_only_in_a_game_that_has_one(window, guest):
    window.become(guest)
    page = window.go("/new")
    page.get_by_label("Strawberry Ninja").check()
    page.get_by_role("radio", name="2").check()
    expect(page.get_by_label("Seat 2", exact=True)).to_contain_text("Hard AI")
    expect(page.get_by_label("Seat 2", exact=True)).not_to_contain_text("Expert AI")
    page.get_by_label("Ninjato").check()
    page.get_by_label("Seat 2", exact=True).select_option(label="Expert AI")
    window.button("Start the match").click()
    assert guest.fetch(window.match)["seats"][1]["level"] == "expert"


def test_the_form_outlasts_a_change_of_game(window, guest):
    window.become(guest)
    page = window.go("/new")
    page.get_by_role("radio", name="3").check()
    page.get_by_label("Seat 2", exact=True).select_option("link")
    page.get_by_label("Seat 3", exact=True).select_option("ai:expert")
    page.get_by_label("Time for each move").select_option(label="5 minutes")
    page.get_by_label("Who may watch").select_option("private")
    page.get_by_text("Seed and edition").click()
    page.get_by_label("Seed").fill("picnic")
    page.get_by_label("Strawberry Ninja").check()
    page.get_by_label("Difficult").check()
    page.get_by_label("Ninjato").check()
    expect(page.get_by_label("Seat 3", exact=True)).to_have_value("ai:expert")
    page.get_by_label("Strawberry Ninja").check()
    expect(page.get_by_label("Difficult")).to_be_checked()
    window.button("Create the match").click()

    match = guest.fetch(window.match)
    assert [(seat["link"], seat["level"]) for seat in match["seats"][1:]] == [(True, None), (False, "hard")]
    assert (match["seed"], match["visibility"], match["clock"]["move_seconds"]) == ("picnic", "private", 300)
    assert match["options"]["difficult"] is True


def start_during_upload(window, content):
    held = []
    page = window.go("/new?game=strawberry-ninja")
    page.route("**/games/*/editions?*", lambda route: held.append(route))
    page.get_by_label("Difficult").check()
    page.get_by_text("Seed and edition").click()
    with page.expect_request("**/games/*/editions?*"):
        upload(page, content)
    window.button("Start the match").click()
    expect(window.button("Start the match")).to_have_attribute("aria-busy", "true")
    held[0].continue_()
    return page


def test_start_waits_for_an_upload_whose_edition_can_be_chosen_again(window, open_window, guest):
    window.become(guest)
    page = start_during_upload(window, EDITION)
    match = guest.fetch(window.match)
    assert "owl" in guest.read(f"/games/strawberry-ninja/editions/{match['edition']}")["field"]
    assert match["options"]["difficult"] is True

    window.go("/new?game=strawberry-ninja").get_by_label("Choose the field cards").check()
    page.get_by_label("Strawberries").select_option("5")
    page.get_by_label("Catnip").select_option("2")
    page.get_by_text("Seed and edition").click()
    page.get_by_label("Cards", exact=True).select_option(label="mine.toml")
    expect(page.get_by_text("5 of 10 cards chosen")).to_be_visible()

    elsewhere = open_window(guest)
    page = elsewhere.go("/new?game=strawberry-ninja")
    page.get_by_text("Seed and edition").click()
    page.get_by_label("Cards", exact=True).select_option(label="mine.toml")
    elsewhere.button("Start the match").click()
    assert guest.fetch(elsewhere.match)["edition"] == match["edition"]


def test_start_fails_with_the_upload_that_it_waited_for(window, guest):
    window.become(guest)
    window.expect_errors("status of 422")
    page = start_during_upload(window, b"[field]")
    expect(page.get_by_role("alert")).to_contain_text(["at least 10 field cards", "was not made"])
    assert guest.read("/matches", mine=True)["results"] == []


@pytest.mark.parametrize(("game", "allowed"), [("ninjato", "minus_two"), ("strawberry-ninja", "peek_any")])
def test_the_edition_format_is_explained_by_files_that_work(window, guest, game, allowed):
    window.become(guest)
    page = window.go(f"/new?game={game}")
    page.get_by_text("Seed and edition").click()
    window.button("How to write one").click()
    expect(page.get_by_role("dialog").get_by_role("listitem").filter(has_text=allowed)).to_be_visible()
    standard = guest.read(f"/games/{game}/editions/standard-1")
    example = tomllib.loads(page.locator("pre").inner_text())
    assert example.pop("game") == game
    assert example.keys() == standard.keys() - {"id", "game"}
    assert all(table and table.items() <= standard[name].items() for name, table in example.items())

    with page.expect_download() as saved:
        window.button("Download the standard deck").click()
    assert guest.post(f"/games/{game}/editions", content=saved.value.path().read_bytes()).status_code == 201


def test_those_on_one_screen_are_named(window, guest):
    window.become(guest)
    page = window.go("/new?with=me")
    page.get_by_label("Name for seat 1").fill("<b>Oma</b> Änne")
    window.button("Start the match").click()
    expect(window.prompt).to_contain_text(re.compile("<b>Oma</b> Änne|Player 2"))
    assert [seat["label"] for seat in guest.fetch(window.match)["seats"]] == ["<b>Oma</b> Änne", "Player 2"]
    expect(page.locator(".table")).not_to_contain_text(guest.name)


def test_under_mine_ended_matches_bury_none_that_wait(window, guest, new_person):
    guest.create("strawberry-ninja", ["me"])
    new_person().create("ninjato", ["me", f"@{guest.name}"])
    for _ in range(21):
        guest.write(f"/matches/{guest.create('ninjato', ['me', 'link'])['id']}/leave")
    window.become(guest)
    rows = window.go("/matches?show=mine").locator(".matches .standing")
    expect(rows).to_have_text(["You are invited", "Your turn", *["Called off by its host"] * 21])
