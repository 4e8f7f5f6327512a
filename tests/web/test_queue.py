"""One search gives one match, and every page tells of it."""

from playwright.sync_api import expect

from tests.support.stack import wait_until
from tests.web.window import PHONE

GAME = "strawberry-ninja"


def search(window, pace="Live"):
    window.go(f"/queue?game={GAME}").get_by_label(pace).check()
    window.button("Find a match").click()
    window.button("Stop looking").wait_for()
    return window.page


def entries(person):
    return person.read("/queue")["results"]


def pair_with(person, pace="live"):
    person.write("/queue", game=GAME, pace=pace)
    return wait_until(lambda: person.read("/matches", mine=True)["results"], what="the pairing")[0]


def news(page):
    return page.get_by_role("complementary", name="News")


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


def test_stopping_withdraws_the_entry(open_window, guest):
    window = open_window(guest)
    window.go("/queue").get_by_role("radio", name="4").check()
    window.button("Find a match").click()
    window.button("Stop looking").wait_for()
    assert [entry["players"] for entry in guest.read("/queue")["results"]] == [4]
    window.button("Stop looking").click()
    window.button("Find a match").wait_for()
    assert guest.read("/queue")["results"] == []


def test_a_search_outlasts_a_reload_and_every_page_tells_of_its_match(open_window, guest, new_person):
    window = open_window(guest, screen=PHONE)
    page = search(window)
    page.reload()
    expect(page.get_by_role("heading", name="Looking for players")).to_be_visible()
    window.go("/leaderboards")
    expect(news(page)).to_contain_text("Looking for players: Strawberry Ninja for 2")
    window.check_screen()
    window.show(guest.create(GAME, ["me"]))
    match = pair_with(new_person())
    news(page).get_by_role("link", name="Open the match").click()
    assert window.match["id"] == match["id"]
    expect(news(page)).to_have_count(0)


def test_a_match_found_with_no_page_open_is_told_of_on_return_and_so_is_its_end(
    open_window, guest, new_person
):
    window = open_window(guest)
    page = search(window)
    page.goto("about:blank")
    match = pair_with(new_person())
    window.go("/privacy")
    expect(news(page).get_by_role("link")).to_have_attribute("href", f"#/matches/{match['id']}")

    guest.write(f"/matches/{match['id']}/resign")
    expect(news(page)).to_contain_text("The match that your search found was called off")
    expect(news(page).get_by_role("link")).to_have_text("Search again")


def test_a_second_tab_that_renews_too_late_asks_for_no_second_match(open_window, guest, new_person):
    window = open_window(guest)
    search(window)
    second, held = window.context.new_page(), []
    second.route("**/api/v1/queue", lambda route: held.append(route))
    with second.expect_request("**/api/v1/queue"):
        second.goto(f"{window.url}/#/privacy")
    expect(news(second)).to_contain_text("Looking for players")

    match = pair_with(new_person())
    assert window.match["id"] == match["id"]
    with second.expect_response("**/api/v1/queue") as renewal:
        held[0].continue_()
    assert renewal.value.status == 404
    assert entries(guest) == []
    expect(news(second)).to_have_count(0)


def test_a_paired_daily_search_is_told_of_and_leaves_a_live_one_alone(open_window, guest, new_person):
    window = open_window(guest)
    page = search(window, "Over days")
    window.button("Look for another too").click()
    search(window)
    still_looking = page.get_by_role("region", name="Still looking")
    expect(still_looking).to_contain_text("Over days")

    pair_with(new_person(), "daily")
    expect(news(page)).to_contain_text("Your search found a match")
    expect(still_looking).to_have_count(0)
    assert [entry["pace"] for entry in entries(guest)] == ["live"]
    window.button("Stop looking").click()
    window.button("Find a match").wait_for()


def test_a_search_that_ends_without_a_match_says_so(open_window, guest):
    window = open_window(guest)
    page = search(window)
    guest.delete("/queue")
    expect(news(page)).to_contain_text("Your search ended without a match")
    expect(window.button("Find a match")).to_be_visible()
    assert entries(guest) == []


def test_logging_out_stops_a_live_search(open_window, new_person):
    ada = new_person(named=True)
    window = open_window(ada)
    window.expect_errors("status of 401")
    search(window)
    ada.headers["Authorization"] = f"Bearer {ada.write('/tokens', name='watch', scopes=['read'])['token']}"
    window.go("/account")
    window.button("Log out").click()
    with window.page.expect_response("**/logout"):
        window.confirm("Log out")
    assert entries(ada) == []
