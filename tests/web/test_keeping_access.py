"""No page throws a guest's key away unannounced, or claims a success that did not happen."""

import pytest
from playwright.sync_api import expect

from tests.web.people import PASSWORD


@pytest.mark.parametrize("path", ["/login", "/verify?username=ada&code=x", "/recover?username=ada&code=x"])
def test_a_guest_is_warned_before_another_login(window, guest, path):
    window.become(guest)
    page = window.go(path)
    expect(page.get_by_role("note")).to_contain_text("gives up that guest and its matches")
    page.get_by_role("link", name="give the guest a password").click()
    expect(page.get_by_role("heading", name="Sign up")).to_be_visible()


@pytest.mark.parametrize("seats", [["me", "link"], ["me", "ai:easy"]])
def test_a_guest_in_a_slow_match_is_asked_for_a_password(window, guest, seats):
    match = guest.create("ninjato", seats, clock={"move_seconds": 86400})
    window.become(guest)
    expect(window.go(f"/matches/{match['id']}").get_by_text("Set a password")).to_be_visible()


@pytest.mark.parametrize("routine", [False, True])
def test_the_form_for_a_new_password_asks_about_tokens(window, new_person, routine):
    player = new_person(named=True)
    player.write("/tokens", name="laptop", scopes=["read"])
    window.become(player)
    page = window.go("/account")
    window.button("Change password").click()
    page.get_by_label("Current password").fill(PASSWORD)
    page.get_by_label("New password").fill("another long password")
    page.get_by_label("Keep my tokens").set_checked(routine)
    window.button("Save").click()
    page.get_by_text("Saved.").wait_for()
    assert len(player.read("/tokens")["results"]) == 1 + routine


def test_an_old_link_does_not_say_that_mails_have_stopped(window):
    window.expect_errors("404")
    page = window.go("/unsubscribe?code=cut")
    window.button("Stop these mails").click()
    expect(page.get_by_role("alert")).to_contain_text("out of date")


def test_a_review_marks_the_names_of_an_unsigned_import(open_window, guest):
    match = guest.create("ninjato", ["me", "me"])
    guest.act(match, match["legal_actions"][0])
    guest.write(f"/matches/{match['id']}/resign")
    copy = guest.write("/imports", **guest.read(f"/matches/{match['id']}/export") | {"signature": None})
    page = open_window(guest).go(f"/matches/{copy['id']}/review")
    expect(page.locator(".walk")).to_contain_text("(unproven)")
