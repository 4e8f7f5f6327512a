"""Signing up, logging in, tokens and bots."""

from playwright.sync_api import expect

from tests.web.people import PASSWORD, new_name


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
    window.button("Close").click()
    return secret


def test_tokens_and_bots_are_made_and_revoked(open_window, new_person):
    person = new_person(named=True)
    window = open_window(person)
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
    window.button("Play solo").click()
    expect(window.prompt).to_contain_text("Choose a cell to leave empty")
