"""Before a match and between matches: invitations, links, and what is said when one comes to nothing."""

import pytest
from playwright.sync_api import expect

from tests.support.stack import wait_until
from tests.web.people import PASSWORD
from tests.web.window import PHONE


def test_an_invitee_logs_in_comes_back_and_declines_and_both_are_told(open_window, guest, new_person):
    invitee = new_person(named=True)
    match = guest.create("ninjato", ["me", f"@{invitee.name}"])
    host, window = open_window(guest), open_window(screen=PHONE)
    host.go(f"/matches/{match['id']}").get_by_text("Invited").wait_for()

    page = window.go(f"/matches/{match['id']}")
    page.get_by_role("main").get_by_role("link", name="Log in").click()
    page.get_by_label("Name").fill(invitee.name)
    page.get_by_label("Password").fill(PASSWORD)
    window.button("Log in").click()
    window.button("Decline").click()
    expect(page.get_by_role("dialog")).to_contain_text("called off for everybody")
    window.confirm("Decline")
    expect(page.locator(".toast")).to_contain_text("You have declined")
    expect(host.page.get_by_text(f"{invitee.name} declined to play")).to_be_visible()
    host.check_screen()


def test_an_invitation_link_seats_its_reader_or_is_not_offered(open_window, guest, new_person):
    invitee = new_person()
    match = guest.create("ninjato", ["me", f"@{invitee.name}", "link", "link"], visibility="private")
    invitee.write(f"/matches/{match['id']}/join")
    page = open_window(invitee).go(f"/matches/{match['id']}")
    page.get_by_text("Ask the host for the link").wait_for()
    expect(page.get_by_label("Invitation link")).to_have_count(0)

    # Whoever came by the link can pass it on.
    page = open_window(guest).go(f"/matches/{match['id']}")
    for _ in range(2):
        expect(page.get_by_text("Anyone with this link can take a seat")).to_be_visible()
        reader = open_window()
        reader.page.goto(page.get_by_label("Invitation link").input_value())
        reader.button("Take a seat").click()
        page = reader.page
    reader.prompt.wait_for()


def test_a_private_position_is_opened_to_others_by_its_host_alone(open_window, guest, new_person):
    friend = new_person()
    match = guest.create("ninjato", ["me", "link"], visibility="private")
    friend.write(f"/matches/{match['id']}/join", invite=match["invite"])
    version = guest.write(f"/matches/{match['id']}/resign")["version"] - 1
    links = []
    for person, query in ((friend, f"&invite={match['invite']}"), (guest, "")):
        window = open_window(person)
        page = window.go(f"/matches/{match['id']}?at={version}{query}")
        window.button("Link").click()
        expect(page.get_by_role("dialog")).to_contain_text("Only its host and players can open this link")
        expect(page.get_by_role("checkbox")).to_have_count(int(person is guest))
        links.append(page.get_by_role("textbox", name="Link").input_value())
    assert links == [f"{window.url}/#/matches/{match['id']}?at={version}"] * 2

    page.get_by_label("Let anyone with the link open it").check()
    expect(page.get_by_role("dialog")).to_contain_text("the whole of this private match")
    stranger = open_window()
    stranger.page.goto(page.get_by_role("textbox", name="Link").input_value())
    stranger.wait_for_version(version)
    expect(stranger.button("Play on")).to_have_count(0)


def test_a_rematch_that_was_called_off_can_be_offered_again(window, guest, new_person):
    rival = new_person()
    match = guest.create("ninjato", ["me", "open"])
    rival.write(f"/matches/{match['id']}/join")
    match = rival.write(f"/matches/{match['id']}/resign")
    window.become(guest)
    page = window.show(match)
    window.button("Rematch").click()
    window.button("Call it off").wait_for()
    declined = window.match
    rival.write(f"/matches/{declined['id']}/leave")

    page.get_by_role("link", name="Back to the last match").click()
    expect(window.prompt).to_contain_text("The rematch was called off.")
    expect(window.button("Rematch")).to_be_visible()
    page.go_back()
    window.button("Offer it again").click()
    window.button("Call it off").wait_for()
    assert window.match != declined
    assert rival.write(f"/matches/{match['id']}/rematch")["status"] == "running"
    page.get_by_role("region", name="House 1").wait_for()


def test_a_notices_link_offers_the_login_and_returns_to_the_match(window, guest, new_person):
    ada = new_person(named=True)
    running, private = (ada.create("strawberry-ninja", ["me"], visibility=v) for v in ("public", "private"))
    invitation = new_person().create("ninjato", ["me", f"@{ada.name}"])
    window.expect_errors("status of 404")
    yours = window.page.locator(".prompt.yours")
    for reader, match, landmark in [
        (None, running, yours),
        (guest, running, yours),
        (guest, private, yours),
        (guest, invitation, window.button("Accept")),
    ]:
        window.become(reader)
        page = window.go(f"/matches/{match['id']}")
        page.get_by_role("main").get_by_role("link", name="Log in").click()
        page.get_by_label("Name").fill(ada.name)
        page.get_by_label("Password").fill(PASSWORD)
        window.button("Log in").click()
        landmark.wait_for()
        assert window.match["id"] == match["id"]


def test_an_invitation_leads_on_to_the_next_match(window, guest, new_person):
    waits, host = guest.create("strawberry-ninja", ["me"]), new_person()
    invitation = host.create("ninjato", ["me", f"@{guest.name}"])
    window.become(guest)
    window.go(f"/matches/{invitation['id']}").get_by_text(f"{host.name} invites you.").wait_for()
    window.button("Next match (1)").click()
    window.prompt.wait_for()
    assert window.match["id"] == waits["id"]


@pytest.mark.parametrize("same_terms", [True, False])
def test_two_who_challenge_each_other_get_one_match(window, guest, new_person, same_terms):
    rival = new_person()
    clock = {} if same_terms else {"move_seconds": 600}
    theirs = rival.create("ninjato", ["me", f"@{guest.name}"], clock=clock)
    window.become(guest)
    page = window.go(f"/new?with=@{rival.name}")
    window.button("Create the match").click()
    if not same_terms:
        expect(page.get_by_role("main")).to_contain_text("challenged you too: Ninjato, unrated, 10 minutes")
        window.button("Play that one instead").click()
    window.prompt.wait_for()
    assert window.match["id"] == theirs["id"]
    wait_until(lambda: not guest.read("/matches", mine=True, status="open")["results"], what="none to wait")


def test_a_rematch_offer_is_told_on_any_page_until_it_is_answered(window, guest, new_person):
    rival = new_person()
    match = guest.create("ninjato", ["me", "open"])
    rival.write(f"/matches/{match['id']}/join")
    match = rival.write(f"/matches/{match['id']}/resign")
    window.become(guest)
    news = window.go("/privacy").get_by_role("complementary", name="News")
    offer = rival.write(f"/matches/{match['id']}/rematch")
    expect(news).to_contain_text(f"{rival.name} offers a rematch.")
    window.show(match)
    window.button("Accept the rematch").wait_for()
    window.button("Decline").click()
    expect(window.prompt).to_contain_text("The rematch was called off.")
    assert rival.fetch(offer)["abort_reason"] == "declined"
    expect(news).to_have_count(0)
