"""Signing up, logging in, tokens and bots."""

import pytest
from playwright.sync_api import expect

from tests.support.stack import wait_until
from tests.web.people import PASSWORD, new_name
from tests.web.window import PHONE


def status_with(person, token):
    return person.get("/me", headers={"Authorization": f"Bearer {token}"}).status_code


def test_a_guest_signs_up_and_finds_the_match_after_logging_in_again(open_window, guest):
    guest.create("strawberry-ninja", ["me"])
    name = new_name()
    window = open_window(guest)
    window.expect_errors(r"status of 401.*/login")
    page = window.go("/signup")
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    window.button("Sign up").click()
    page.get_by_role("banner").get_by_role("link", name=name).click()
    window.button("Log out").click()
    window.confirm("Log out")
    page.get_by_role("heading", name="Take a seat").wait_for()

    page.get_by_role("link", name="Log in").click()
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill("not the password")
    window.button("Log in").click()
    expect(page.get_by_role("alert")).to_contain_text("password")
    page.get_by_label("Password").fill(PASSWORD)
    window.button("Log in").click()
    expect(page.get_by_role("region", name="Your matches")).to_contain_text("Your turn")


def take_secret(window):
    secret = window.page.get_by_role("textbox", name="Token", exact=True).input_value()
    window.button("Hide it").click()
    window.confirm("Yes, hide it")
    return secret


def test_tokens_and_bots_are_made_and_revoked(window, new_person):
    person = new_person(named=True)
    window.become(person)
    page = window.go("/account")

    page.get_by_label("Token name").fill("my script")
    window.button("Make a token").click()
    token = take_secret(window)
    assert status_with(person, token) == 200
    row = page.get_by_role("listitem").filter(has_text="my script")
    row.get_by_role("button", name="Revoke").click()
    window.confirm("Revoke")
    expect(row).to_have_count(0)
    assert status_with(person, token) == 401

    page.get_by_label("Bot name").fill(new_name())
    window.button("Make a bot").click()
    old = take_secret(window)
    window.button("New token").click()
    window.confirm("Replace")
    new = take_secret(window)
    assert (status_with(person, old), status_with(person, new)) == (401, 200)
    window.button("Delete").click()
    window.confirm("Delete")
    expect(window.button("New token")).to_have_count(0)
    assert status_with(person, new) == 401


def test_an_account_is_renamed_and_deleted(open_window, new_person):
    person, name = new_person(named=True), new_name()
    window = open_window(person)
    page = window.go("/account")
    window.button("Change name").click()
    page.get_by_role("dialog").get_by_label("Name", exact=True).fill(name)
    window.confirm("Save")
    expect(page.get_by_role("heading", level=1)).to_have_text(name)

    window.button("Delete account").click()
    page.get_by_label("Current password").fill(PASSWORD)
    window.confirm("Delete it")
    page.get_by_role("heading", name="Take a seat").wait_for()
    assert person.get("/me").status_code == 401


def test_a_revoked_login_falls_back_to_a_visitor(open_window, guest):
    guest.post("/logout")
    window = open_window(guest)
    window.expect_errors("status of 401")
    page = window.go("/")
    expect(page.get_by_role("link", name="Log in")).to_be_visible()
    expect(page.get_by_label("News")).to_contain_text("guest account is no longer open")
    window.button("Play solo").click()
    expect(window.prompt).to_contain_text("Choose a cell to leave empty")


def enter(window, verb, name):
    window.page.get_by_role("heading", name=verb).wait_for()
    window.page.get_by_label("Name").fill(name)
    window.page.get_by_label("Password").fill(PASSWORD)
    window.button(verb).click()


@pytest.mark.parametrize("verb", ["Log in", "Sign up"])
def test_an_invitation_is_returned_to(window, new_person, guest, verb):
    match = guest.create("ninjato", ["me", "link"], visibility="private")
    name = new_person(named=True).name if verb == "Log in" else new_name()
    page = window.go(f"/matches/{match['id']}?invite={match['invite']}")
    window.button("Take a seat").wait_for()
    page.get_by_role("banner").get_by_role("link", name="Log in").click()
    if verb == "Sign up":
        page.get_by_role("link", name="Sign up").click()
    enter(window, verb, name)
    window.button("Take a seat").click()
    window.prompt.wait_for()
    assert guest.fetch(match)["seats"][1]["name"] == name


def test_an_ended_login_is_said_at_the_table_and_leads_back_to_it(open_window, new_person):
    ada = new_person(named=True)
    match = ada.create("strawberry-ninja", ["me"])
    window = open_window(ada)
    window.expect_errors("status of 401")
    page = window.show(match)
    ada.post("/logout")
    expect(page.get_by_label("News")).to_contain_text(f"Your login as {ada.name} has ended")
    page.get_by_role("link", name="Log in again").click()
    enter(window, "Log in", ada.name)
    expect(window.prompt).to_contain_text("Choose a cell to leave empty")
    expect(page.get_by_label("News")).to_have_count(0)


def test_a_public_page_still_opens_for_an_ended_login(open_window, guest):
    guest.post("/logout")
    window = open_window(guest)
    window.expect_errors("status of 401")
    held = []
    window.page.route("**/api/v1/{me,queue?*,matches?*}", lambda route: held.append(route))
    page = window.go("/leaderboards")
    page.get_by_label("News").wait_for()
    expect(page.locator(".loading")).to_have_count(0)
    expect(page.get_by_role("alert")).to_have_count(0)


def test_logging_out_works_offline_and_the_server_is_told_later(open_window, new_person):
    ada = new_person(named=True)
    window = open_window(ada)
    window.expect_errors("ERR_INTERNET_DISCONNECTED")
    page = window.go("/account")
    page.get_by_text("this browser", exact=True).wait_for()
    window.context.set_offline(True)
    window.button("Log out").click()
    window.confirm("Log out")
    expect(page.get_by_role("banner").get_by_role("link", name="Log in")).to_be_visible()
    expect(page.locator(".toast")).to_contain_text("You are logged out")
    expect(page.get_by_label("News")).to_have_count(0)
    assert ada.get("/me").status_code == 200

    window.context.set_offline(False)
    wait_until(lambda: ada.get("/me").status_code == 401, what="the token's end")
    wait_until(
        lambda: ada.session["token"] not in page.evaluate("JSON.stringify(localStorage)"), what="it to go"
    )


def test_the_account_page_follows_a_change_made_here_or_elsewhere(window, new_person):
    ada, bot = new_person(named=True), new_name()
    ada.write("/login", username=ada.name, password=PASSWORD)
    window.become(ada)
    page = window.go("/account")
    tokens = page.get_by_role("region", name="API tokens").get_by_role("listitem")
    expect(tokens).to_have_count(2)
    window.button("Change password").click()
    page.get_by_label("Current password").fill(PASSWORD)
    page.get_by_label("New password").fill("another password")
    window.confirm("Save")
    expect(tokens).to_have_count(1)

    ada.write("/bots", username=bot)
    ada.patch("/me", json={"username": f"{bot}x"})
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.get_by_role("heading", level=1)).to_have_text(f"{bot}x")
    expect(page.get_by_role("region", name="Bots")).to_contain_text(bot)


def test_a_new_secret_stays_until_its_owner_has_saved_it(open_window, guest):
    window = open_window(guest, screen=PHONE)
    page = window.go("/account")
    page.get_by_label("Token name").fill("my script")
    window.button("Make a token").click()
    field = page.get_by_role("textbox", name="Token", exact=True)
    secret = field.input_value()
    window.check_screen()
    page.keyboard.press("Escape")
    window.button("Hide it").click()
    window.button("Close").click()
    page.get_by_role("link", name="Leaderboards").click()
    page.go_back()
    expect(field).to_have_value(secret)
    assert take_secret(window) == secret
    expect(field).to_have_count(0)


def press_twice(window, verb, path):
    """The first press does its work, but its answer is lost."""
    window.expect_errors("status of 4")
    window.lose_next_answer(path)
    window.button(verb).click()
    expect(window.page.get_by_role("alert")).to_contain_text("cannot be reached")
    window.button(verb).click()


@pytest.mark.parametrize("path", ["/accounts", "/me"])
def test_a_sign_up_whose_answer_is_lost_can_be_repeated(window, guest, path):
    name = new_name()
    window.become(guest if path == "/me" else None)
    page = window.go("/signup")
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    press_twice(window, "Sign up", path)
    page.get_by_role("banner").get_by_role("link", name=name).click()
    expect(page.get_by_role("heading", level=1)).to_have_text(name)
    assert (guest.read("/me")["username"] == name) == (path == "/me")


def test_so_can_a_recovery_and_a_change_of_password(window, new_person):
    ada = new_person(named=True)
    code = ada.write("/me/recovery-code", current_password=PASSWORD)["code"]
    page = window.go(f"/recover?username={ada.name}&code={code}")
    page.get_by_label("New password").fill("a second password")
    press_twice(window, "Set the password", "/recoveries")
    window.button("Change password").click()
    page.get_by_label("Current password").fill("a second password")
    page.get_by_label("New password").fill("a third password")
    press_twice(window, "Save", "/me")
    page.get_by_text("Saved.").wait_for()
    expect(page.get_by_role("region", name="API tokens")).to_contain_text("Chrome on ")
    assert ada.write("/login", username=ada.name, password="a third password")
