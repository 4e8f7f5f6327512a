"""Organizing, entering and following tournaments, on a desktop and on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.stack import wait_until
from tests.web.people import PASSWORD, new_name
from tests.web.window import DESKTOP, PHONE

MARKUP = "<b>Winter</b> & spring cup"


def organize(organizer, *entrants, **settings):
    cup = organizer.write(
        "/tournaments", name=MARKUP, game="ninjato", clock={"move_seconds": 600}, **settings
    )
    path = f"/tournaments/{cup['id']}"
    for entrant in entrants:
        entrant.write(f"{path}/join", invite=cup["invite"])
    return cup, path


def match_of(person, cup):
    def found():
        return person.read("/matches", tournament=cup["id"], mine=True, status="running")["results"]

    return wait_until(found, what="a match")[0]


def resign(person, cup):
    return person.write(f"/matches/{match_of(person, cup)['id']}/resign")


def test_an_organizer_invites_and_starts_and_each_match_opens_by_itself(open_window, new_person):
    organizer = new_person(named=True)
    desk, phone = open_window(organizer), open_window(screen=PHONE)
    page = desk.go("/")
    page.get_by_role("link", name="Organize one").click()
    page.get_by_label("Name").fill(MARKUP)
    page.get_by_label("Who may enter").select_option("any")
    page.get_by_label("Matches a pairing").select_option("2")
    page.get_by_label("Time for each move").select_option("300")
    page.get_by_label("Who may see and enter it").select_option("private")
    desk.check_screen()
    desk.button("Create the tournament").click()
    desk.button("Enter").click()
    expect(page.get_by_text("You have entered")).to_be_visible()

    phone.page.goto(page.get_by_label("Invite others with this link").input_value())
    expect(phone.page.get_by_role("heading", level=1)).to_have_text(MARKUP)
    expect(phone.page.get_by_text("Bots may enter this tournament")).to_be_visible()
    phone.check_screen()
    phone.button("Enter").click()
    expect(phone.page.get_by_text("You have entered")).to_be_visible()
    desk.button("Start now").click()
    desk.confirm("Start")

    first = phone.match
    assert desk.match == first
    expect(desk.button("Resign")).to_be_visible()
    expect(desk.button("Undo")).to_have_count(0)
    desk.button("Resign").click()
    desk.confirm("Resign")
    phone.page.wait_for_url(re.compile(f"#/matches/(?!{first['id']})"))
    organizer.write(f"/matches/{phone.match['id']}/resign")
    phone.page.get_by_role("link", name="Standings").click()
    expect(phone.page.locator(".welcome p")).to_have_text(re.compile(r"guest-\d+ wins"))
    phone.check_screen()
    phone.page.get_by_role("region", name="Cross-table").get_by_role("link", name="1: replay").first.click()
    assert (phone.match, "at=" in phone.page.url) == (first, True)


def test_an_owner_logs_in_and_enters_a_bot_which_the_organizer_removes(open_window, new_person):
    organizer, owner, bot = new_person(named=True), new_person(named=True), new_name()
    owner.write("/bots", username=bot)
    _, path = organize(organizer, format="swiss", entrants="bots")
    phone, desk = open_window(screen=PHONE), open_window(organizer)
    page = phone.go("/")
    page.get_by_role("navigation").get_by_role("link", name="Tournaments").click()
    expect(page.locator(f'a[href="#{path}"]')).to_contain_text("Bots only")
    phone.check_screen()
    page.locator(f'a[href="#{path}"]').click()
    page.get_by_role("region", name="Taking part").get_by_role("link", name="Log in").click()
    page.get_by_label("Name").fill(owner.name)
    page.get_by_label("Password").fill(PASSWORD)
    phone.button("Log in").click()
    phone.button(f"Enter {bot}").click()
    expect(page.get_by_text(f"{bot} has entered")).to_be_visible()

    desk.go(path)
    desk.button(f"Remove {bot}").click()
    desk.confirm("Remove")
    expect(page.get_by_text(f"{bot} has not entered")).to_be_visible()
    desk.button("Cancel the tournament").click()
    desk.confirm("Cancel it")
    expect(page.get_by_text("Cancelled by its organizer")).to_be_visible()


@pytest.mark.parametrize(
    ("format", "panel", "screen"), [("knockout", "Bracket", PHONE), ("swiss", "Cross-table", DESKTOP)]
)
def test_results_come_in_live(open_window, new_person, format, panel, screen):
    organizer, guests = new_person(named=True), [new_person() for _ in range(5)]
    cup, path = organize(organizer, *guests, format=format, visibility="private")
    organizer.write(f"{path}/start")
    window = open_window(screen=screen)
    results = window.go(f"{path}?invite={cup['invite']}").get_by_role("region", name=panel)
    expect(results.get_by_role("link", name="Watch").first).to_be_visible()
    expect(results).to_contain_text("bye")

    [loser, winner] = (
        each["name"] for each in organizer.read(f"{path}/rounds")["results"][0]["pairings"][0]["entrants"]
    )
    ended = resign(next(guest for guest in guests if guest.name == loser), cup)
    won = results.get_by_role("link", name=f"1: replay {winner} against {loser}")
    expect(won).to_be_visible()
    window.check_screen()
    won.click()
    assert window.match["id"] == ended["id"]
    window.page.locator(".table").wait_for()
