"""Chat, blocking, reporting, moderation and the front door, by clicks."""

import json

import psycopg
from playwright.sync_api import expect

from tests.web.people import PASSWORD, shortest
from tests.web.window import PHONE

MARKUP = "<img src=x onerror=alert(1)> **hi** &amp;"


def say(person, match, text):
    return person.write(f"/matches/{match['id']}/messages", text=text)


def said(person, match):
    return [message["text"] for message in person.read(f"/matches/{match['id']}/messages")["results"]]


def send(window, text):
    window.page.get_by_label("Message", exact=True).fill(text)
    window.button("Send").click()


def texts(window):
    return window.page.locator(".message > div > p")


def test_talk_goes_on_from_the_waiting_room_to_after_the_match(open_window, new_person):
    ada, ben, cleo = new_person(), new_person(), new_person()
    match = ada.create("ninjato", ["me", "open", "open"])
    ben.write(f"/matches/{match['id']}/join")
    window = open_window(ada, screen=PHONE)
    window.go(f"/matches/{match['id']}")
    send(window, "Hello")
    expect(texts(window)).to_have_text(["Hello"])
    say(ben, match, MARKUP)
    expect(texts(window)).to_have_text(["Hello", MARKUP])
    window.check_screen()

    cleo.write(f"/matches/{match['id']}/join")
    window.button("Chat").wait_for()
    say(cleo, match, "w" * 500)
    window.button("Chat, 1 unread").wait_for()
    window.page.reload()
    window.button("Chat, 1 unread").click()
    expect(texts(window)).to_have_count(3)
    window.check_screen()

    window.button("Mute").click()
    window.button("Close the chat").click()
    say(cleo, match, "Muted")
    ben.write(f"/matches/{match['id']}/resign")
    window.button("Rematch").wait_for()
    window.button("Chat").click()
    expect(texts(window)).to_have_count(0)
    window.button("Unmute").click()
    say(ben, match, "Sorry")
    expect(texts(window).last).to_have_text("Sorry")


def test_a_message_whose_answers_are_lost_is_kept_and_said_once(window, guest):
    match = guest.create("ninjato", ["me", "open"])
    window.become(guest)
    window.expect_errors("ERR_FAILED|400")
    page = window.go(f"/matches/{match['id']}")
    answers = iter([lambda route: route.abort(), lambda route: route.fulfill(status=400)])

    def lose(route):
        route.fetch()
        next(answers)(route)

    page.route("**/messages", lose, times=2)
    send(window, "Once")
    page.get_by_role("alert").wait_for()
    expect(page.get_by_label("Message", exact=True)).to_have_value("Once")
    with page.expect_response(lambda answer: answer.request.method == "POST" and answer.ok):
        window.button("Send").click()
    assert said(guest, match) == ["Once"]
    expect(texts(window)).to_have_text(["Once"])


def test_somebody_is_blocked_from_an_invitation_a_profile_a_seat_or_a_message(open_window, new_person):
    ada, ben = new_person(), new_person()
    running = ada.create("ninjato", ["me", "open"])
    running = ben.write(f"/matches/{running['id']}/join")
    say(ben, running, "Rude")
    invitation = ben.create("ninjato", ["ai", f"@{ada.name}"])
    window = open_window(ada, screen=PHONE)
    page = window.page

    def choose(opener, verb, outcome):
        window.button(opener).click()
        window.button(verb).click()
        page.get_by_text(f"{ben.name} is {outcome}.").wait_for()

    window.go(f"/matches/{invitation['id']}")
    choose("Block or report", "Block", "blocked")
    assert ben.fetch(invitation)["abort_reason"] == "declined"
    window.go(f"/players/{ben.name}").get_by_text("Challenge").wait_for()
    choose("Block or report", "Unblock", "no longer blocked")

    window.show(running)
    window.button("Chat, 1 unread").click()
    choose(f"Block or report {ben.name}", "Block", "blocked")
    expect(texts(window)).to_have_count(0)
    window.button("Dismiss").click()
    window.button("Settings").click()
    window.button(f"Block or report {ben.name}").click()
    window.button("Unblock").wait_for()
    window.check_screen()

    window.go("/account")
    with page.expect_download() as saved:
        window.button("Download my data").click()
    assert len(json.loads(saved.value.path().read_text())["blocks"]) == 1
    window.button(f"Unblock {ben.name}").click()
    window.confirm("Unblock")
    page.get_by_text("Nobody. You can block").wait_for()


def test_a_report_reaches_a_moderator_who_acts_on_it(server, open_window, new_person):
    ada, rude, mona = new_person(), new_person(named=True), new_person(named=True)
    with psycopg.connect(server.database_url) as database:
        database.execute("UPDATE account SET moderator = true WHERE username = %s", (mona.name,))
    played = rude.replay(shortest("strawberry-ninja"))
    ada.write("/reports", username=rude.name, reason="cheating", match_id=played["id"])
    match = ada.create("ninjato", ["me", "open", "open"])
    rude.write(f"/matches/{match['id']}/join")
    say(rude, match, MARKUP)

    reporter = open_window(ada)
    reporter.go(f"/matches/{match['id']}").locator(".message").get_by_role("button").click()
    reporter.page.get_by_label("What happened").fill("See <b>this</b>")
    reporter.check_screen()
    reporter.button("Send the report").click()
    reporter.page.get_by_text("has gone to the moderators").wait_for()

    window = open_window(mona, screen=PHONE)
    page = window.go("/")
    page.get_by_role("link", name="Moderation").click()
    reports = page.get_by_role("region", name=f"Report about {rude.name}")
    expect(reports.first.locator(".quoted")).to_have_text(MARKUP)
    expect(reports.first).to_contain_text("See <b>this</b>")
    expect(reports.last.locator(".accuracy .suspect")).to_contain_text(rude.name)
    reports.last.locator(".accuracy").scroll_into_view_if_needed()
    window.check_screen()
    banned = open_window(rude)
    banned.expect_errors("40[13]")
    banned.go("/").get_by_role("region", name="Your matches").wait_for()
    for verb in ("Remove the message", "Ban", "Close the report"):
        reports.first.get_by_role("button", name=verb).click()
        page.get_by_role("dialog").get_by_label("Reason").fill("House rules")
        window.confirm(verb)
        expect(page.get_by_role("dialog")).to_have_count(0)
    expect(reports).to_have_count(1)
    assert (said(ada, match), rude.get("/me").json()["code"]) == ([], "account_suspended")
    expect(banned.page.get_by_role("complementary", name="News")).to_contain_text("House rules")
    late = new_person()
    ada.write("/reports", username=late.name, reason="spam")
    page.get_by_role("region", name=f"Report about {late.name}").wait_for()

    page.get_by_label("Accounts").check()
    page.get_by_label("Name or former name").fill(rude.name)
    window.button("Search").click()
    expect(page.locator(".rows > li")).to_have_count(1)
    window.check_screen()
    window.button("Lift the ban").click()
    window.confirm("Lift the ban")
    window.button("Ban").wait_for()
    page.get_by_label("Log", exact=True).check()
    page.get_by_text(f"{mona.name} lifted the ban on {rude.name}").wait_for()
    window.check_screen()


def test_a_club_with_a_code_shows_its_name_and_asks_once(start_stack, open_window, tmp_path):
    (tmp_path / "privacy.md").write_text("We keep *nothing* else &amp; R&D. <script>1</script>")
    env = {
        "TATAMI_SIGN_UP_CODE": "sesame",
        "TATAMI_SITE_NAME": "The <Friday> Night Board Game Club",
        "TATAMI_CONTACT": "club@example.org",
        "TATAMI_PRIVACY_FILE": str(tmp_path / "privacy.md"),
    }
    url = start_stack(env, parts=["web"]).url
    window = open_window(url=url, screen=PHONE)
    window.expect_errors("403")
    page = window.go("/privacy")
    page.get_by_text("We keep nothing else & R&D. <script>1</script>").wait_for()
    expect(page).to_have_title("Privacy · The <Friday> Night Board Game Club")
    expect(page.get_by_role("link", name="club@example.org").last).to_have_attribute(
        "href", "mailto:club@example.org"
    )
    window.check_screen()

    window.go("/")
    window.button("Play solo").click()
    page.get_by_label("Sign-up code").fill("wrong")
    window.button("Play as a guest").click()
    page.get_by_text("That is not this server's sign-up code.").wait_for()
    window.check_screen()
    page.get_by_label("Sign-up code").fill("sesame")
    window.button("Play as a guest").click()
    window.prompt.wait_for()

    member = open_window(url=url)
    member.go("/?code=sesame").get_by_role("link", name="Sign up with it").click()
    member.page.reload()
    expect(member.page.get_by_label("Sign-up code")).to_have_value("sesame")
    member.page.get_by_label("Name").fill("zoe")
    member.page.get_by_label("Password").fill(PASSWORD)
    member.button("Sign up").click()
    member.page.get_by_role("link", name="zoe").wait_for()


def test_a_closed_club_says_so_and_offers_the_log_in(open_window):
    window = open_window()
    window.page.route(
        "**/api/v1/server", lambda route: route.fulfill(json={"name": "Club", "sign_up": "closed"})
    )
    window.go("/signup").get_by_text("Club is for its members.").wait_for()
    window.go("/")
    window.button("Play solo").click()
    window.page.get_by_role("dialog", name="Members only").get_by_role("link", name="Log in").click()
    window.page.get_by_text("New here?").wait_for()
