"""Organizing, entering and following tournaments, on a desktop and on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.stack import wait_until
from tests.web.people import PASSWORD, new_name
from tests.web.window import DESKTOP, PHONE

MARKUP = "<b>Winter</b> & spring cup"
NEXT_MATCH = "import('/static/tournaments/entries.js').then(({ entries }) => entries.get()[0].match_id)"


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


def test_nobody_misses_a_round_of_a_swiss_evening_whatever_page_they_are_on(open_window, new_person):
    organizer, players = new_person(named=True), [new_person() for _ in range(3)]
    cup, path = organize(organizer, *players, format="swiss", rounds=2, round_start="manual")
    old = players[0].create("ninjato", ["me", "me"])
    old = players[0].act(old, old["legal_actions"][0])
    players[0].write(f"/matches/{old['id']}/resign")
    pages = [f"/matches/{old['id']}/review", f"/matches/{old['id']}?at=0", "/leaderboards"]
    windows, desk = [open_window(player, screen=PHONE) for player in players], open_window(organizer)
    news = [window.page.get_by_role("complementary", name="News") for window in windows]
    desk.go(path)
    for number in (1, 2):
        for window, page in zip(windows, pages, strict=True):
            window.go(page)
        if number == 1:
            organizer.write(f"{path}/start")
        else:
            for each in news:
                expect(each).to_contain_text(f"Round {number} starts when the organizer says.")
            desk.button(f"Start round {number}").click()
        [drawn] = wait_until(
            lambda n=number: organizer.read(f"{path}/rounds", round=n)["results"], what="a draw"
        )
        for player, window, banner in zip(players, windows, news, strict=True):
            if drawn["byes"][0]["name"] == player.name:
                expect(banner).to_contain_text(f"You sit out round {number}, and get a point.")
            else:
                banner.get_by_role("link", name="Open the match").click()
                expect(window.button("Resign")).to_be_visible()
                assert window.match["id"] == match_of(player, cup)["id"]
                seated = player
        resign(seated, cup)
    expect(news[0]).to_contain_text("It has finished, and you came")
    windows[0].check_screen()
    assert sorted(row["played"] for row in organizer.read(f"{path}/standings")["results"]) == [1, 1, 2]
    for button, count in (("Save the standings", 4), ("Save all exports", 2)):
        with desk.page.expect_download() as saved:
            desk.button(button).click()
        assert len(saved.value.path().read_text().splitlines()) == count


def test_the_next_match_takes_away_nothing_typed_and_back_stays_back(open_window, new_person):
    organizer, rival = new_person(named=True), new_person()
    cup, path = organize(organizer, organizer, rival, format="swiss", rounds=3, round_start="manual")
    organizer.write(f"{path}/start")
    first, window = match_of(rival, cup), open_window(organizer)
    window.page.clock.install()
    page = window.go(f"/matches/{first['id']}")
    window.button("Chat").click()
    page.get_by_label("Message", exact=True).fill("Good ga")
    resign(rival, cup)
    expect(page.get_by_text("You are waiting for your next match.")).to_be_visible()
    organizer.write(f"{path}/next-round", round=2)
    expect(page.get_by_role("link", name="Open the match")).to_be_visible()
    second = match_of(rival, cup)
    wait_until(lambda: page.evaluate(NEXT_MATCH) == second["id"], what="the page to know the next match")
    page.clock.run_for(3500)
    expect(page.get_by_label("Message", exact=True)).to_have_value("Good ga")

    page.get_by_role("link", name="Open the match").click()
    expect(window.button("Resign")).to_be_visible()
    page.go_back()
    page.get_by_role("link", name="Back to the match").wait_for()
    page.clock.run_for(3500)
    assert window.match["id"] == first["id"]


def test_an_organizer_edits_removes_and_takes_back(open_window, new_person):
    organizer, players = new_person(named=True), [new_person() for _ in range(4)]
    cup, path = organize(organizer, *players, format="round_robin", visibility="private")
    desk, phone = open_window(organizer), open_window(players[0], screen=PHONE)
    phone.expect_errors("404")
    page = desk.go(path)
    expect(phone.go(path).get_by_text("You have entered")).to_be_visible()
    desk.button(f"Remove {players[0].name}").click()
    desk.confirm("Remove")
    expect(phone.page.get_by_text("You have no entry in this private tournament any more")).to_be_visible()
    desk.button("Take one back").click()
    page.get_by_label("Name").fill(players[0].name)
    desk.confirm("Take back")

    desk.button("Edit").click()
    page.get_by_label("Knockout").check()
    page.get_by_label("Each round starts").select_option("300")
    desk.check_screen()
    desk.confirm("Save")
    expect(page.get_by_role("region", name="History")).to_contain_text(
        "Changed: the format and how rounds start"
    )
    phone.go("/privacy")
    organizer.write(f"{path}/start")
    match = resign(players[0], cup)
    expect(phone.page.get_by_text("You are out.")).to_be_visible()
    seated = [seat["name"] for seat in match["seats"]]
    resign(next(player for player in players if player.name not in seated), cup)
    expect(page.get_by_text(re.compile(r"Round 2 starts in [45]:\d\d"))).to_be_visible()
    desk.check_screen()


def test_a_live_tournament_from_the_form_pauses_between_rounds(window, new_person):
    window.become(new_person(named=True))
    page = window.go("/tournaments/new")
    page.get_by_label("Name").fill("Friday")
    page.get_by_label("Swiss").check()
    window.button("Create the tournament").click()
    expect(page.get_by_role("region", name="Terms")).to_contain_text("1 minute after the last")


def test_a_host_is_told_elsewhere_that_their_table_has_begun(window, new_person):
    host, rival = new_person(), new_person()
    table = host.create("ninjato", ["me", "open"], clock={"move_seconds": 600})
    window.become(host)
    page = window.go("/privacy")
    page.get_by_role("heading", name="Privacy").wait_for()
    rival.write(f"/matches/{table['id']}/join")
    page.get_by_role("link", name="Open the match").click()
    assert window.match["id"] == table["id"]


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
