"""Push, the installed app, waiting matches and recovery, in Chromium.

Chromium's own push service is never used. Three links of that chain are stood in for:
`pushManager` hands out a subscription of the tests' service; the test decrypts what the server sent there,
and gives it to the service worker through DevTools; and the tap on the notification is a scripted event.
"""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.notices import MailServer, PushService
from tests.support.stack import Stack, wait_until
from tests.web.people import PASSWORD
from tests.web.window import PHONE

PUSH_MANAGER = """
const held = () => JSON.parse(localStorage.getItem("test.subscription"));
const asBrowserGives = (found) => found && {
  endpoint: found.subscription.endpoint,
  options: {
    applicationServerKey: Uint8Array.from(
      atob(found.key.replaceAll("-", "+").replaceAll("_", "/")), (char) => char.charCodeAt(0)),
  },
  toJSON: () => found.subscription,
  unsubscribe: async () => localStorage.removeItem("test.subscription"),
};
PushManager.prototype.getSubscription = async () => asBrowserGives(held());
PushManager.prototype.subscribe = async ({ applicationServerKey: key }) => {
  const subscription = await subscribeInTest(key);
  localStorage.setItem("test.subscription", JSON.stringify({ key, subscription }));
  return asBrowserGives(held());
};
"""
SPIES = """
navigator.setAppBadge = async (count) => { window.badge = count; };
window.notes = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { window.notes++; start.call(this, when); };
"""
SHOWN = "async () => (await registration.getNotifications()).map(({ title, body }) => [title, body])"
TAP = """async () => {
  const [notification] = await registration.getNotifications();
  const tap = new NotificationEvent("notificationclick", { notification });
  // Only a real tap may be waited for, or bring a window to the front.
  tap.waitUntil = (work) => work.catch(() => {});
  dispatchEvent(tap);
}"""
DAY = 86400


@pytest.fixture(scope="module")
def mail():
    with MailServer().running() as running:
        yield running


@pytest.fixture(scope="module")
def server(databases, tmp_path_factory, mail):
    """In place of the session's: one that can mail, and push to loopback."""
    settings = {
        "TATAMI_EMAIL_URL": f"smtp://127.0.0.1:{mail.port}",
        "TATAMI_NOTICE_DELAY_SECONDS": "0",
        "TATAMI_WEBHOOKS_ALLOW_PRIVATE": "1",
    }
    with databases.migrated() as url:
        stack = Stack(url, tmp_path_factory.mktemp("stack"), settings)
        stack.env["TATAMI_PUBLIC_URL"] = stack.url
        with stack.running(["web", "webhooks", "sweeper"]):
            yield stack


def until_turn_of(seat, match, *players):
    while (match := players[0].fetch(match))["to_act"] != seat:
        mover = players[match["to_act"]]
        mover.act(match, mover.fetch(match)["legal_actions"][0])
    return match


def duel(host, guest, to_act, **settings):
    match = host.create("ninjato", ["me", f"@{guest.name}"], **settings)
    guest.write(f"/matches/{match['id']}/join")
    return until_turn_of(to_act, match, host, guest)


def link_in(mail, count):
    wait_until(lambda: len(mail.envelopes) >= count, what="the mail")
    return re.findall(r"http\S+", mail.mails[count - 1].get_content())[-1]


def test_a_browser_subscribes_is_pushed_its_turn_and_lands_on_the_match(open_window, new_person):
    ada, ben = new_person(), new_person()
    match = duel(ada, ben, to_act=1)
    window = open_window(ada, screen=PHONE, permissions=["notifications"])
    with PushService().running() as service:
        window.context.expose_function("subscribeInTest", service.subscribe)
        window.context.add_init_script(PUSH_MANAGER)
        page = window.show(match)
        expect(window.button("Notify me")).to_be_visible()
        window.check_screen()
        window.button("Notify me").click()
        expect(window.button("Notify me")).to_have_count(0)
        window.go("/leaderboards")
        until_turn_of(0, match, ada, ben)
        wait_until(lambda: service.received, what="the push")
        [push] = service.pushes()

    tools, registrations = window.context.new_cdp_session(page), []
    tools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda news: registrations.extend(news["registrations"])
    )
    tools.send("ServiceWorker.enable")
    wait_until(lambda: page.title() and registrations, what="the registration")
    pushed = {
        "origin": window.url,
        "registrationId": registrations[0]["registrationId"],
        "data": json.dumps(push),
    }
    tools.send("ServiceWorker.deliverPushMessage", pushed)
    # Chromium may forget a notification that is asked for while it is being shown.
    expect(page).to_have_title("(1) Leaderboards · Tatami")
    [worker] = window.context.service_workers
    shown = wait_until(lambda: worker.evaluate(SHOWN), what="the notification")
    assert shown == [["Your turn", f"It is your turn in your match of Ninjato against {ben.name}."]]
    worker.evaluate(TAP)
    assert window.match["id"] == match["id"]
    expect(page.locator(".prompt.yours")).to_be_visible()

    window.go("/account")
    page.reload()
    window.button("Turn off").click()
    expect(window.button("Turn on")).to_be_visible()
    assert ada.read("/devices")["results"] == []


def test_chromium_finds_the_client_installable(open_window):
    window = open_window()
    page = window.go("/")
    assert page.evaluate("navigator.serviceWorker.ready.then(({ scope }) => scope)") == f"{window.url}/"
    tools = window.context.new_cdp_session(page)
    assert tools.send("Page.getAppManifest")["errors"] == []
    obstacles = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    # A test's profile is a private one.
    assert {each["errorId"] for each in obstacles} <= {"in-incognito"}


def test_waiting_matches_are_counted_ordered_and_led_to(open_window, new_person):
    ada, ben = new_person(), new_person()
    soon, later, theirs = (
        duel(ada, ben, to_act, clock={"move_seconds": days * DAY})
        for to_act, days in [(0, 2), (0, 5), (1, 1)]
    )
    window = open_window(ada, screen=PHONE)
    window.context.add_init_script(SPIES)
    page = window.go("/")
    rows = page.get_by_role("region", name="Your matches").locator("li")
    expect(rows).to_have_text([re.compile(left) for left in ("1d 23h left", "4d 23h left", "23h 5.m left")])
    expect(rows.first).to_contain_text(soon["progress"])
    expect(page).to_have_title("(2) Tatami")
    wait_until(lambda: page.evaluate("window.badge") == 2, what="the badge")
    window.check_screen()

    rows.first.click()
    window.wait_for_version(soon["version"])
    expect(page.get_by_role("button", name="Next match")).to_have_count(0)
    until_turn_of(1, soon, ada, ben)
    expect(page).to_have_title("(1) Ninjato · Tatami")
    window.button("Next match (1)").click()
    page.wait_for_url(re.compile(later["id"]))

    window.show(theirs)
    assert page.evaluate("window.notes") == 0
    until_turn_of(0, theirs, ada, ben)
    wait_until(lambda: page.evaluate("window.notes") == 2, what="the sound")
    window.button("Settings").click()
    page.get_by_label("Play a sound at my turn").uncheck()
    window.wait_for_version(until_turn_of(1, theirs, ada, ben)["version"])
    window.wait_for_version(until_turn_of(0, theirs, ada, ben)["version"])
    expect(page).to_have_title(re.compile(r"\(2\) Your turn"))
    assert page.evaluate("window.notes") == 2


def test_a_slow_clock_offers_a_holiday_allowance_and_the_wait_offers_push(open_window, guest):
    window = open_window(guest, permissions=["notifications"])
    page = window.go("/new?with=link")
    page.get_by_label("Holiday allowance").select_option(label="7 days")
    window.button("Create the match").click()
    assert guest.fetch(window.match)["clock"]["bank_seconds"] == 7 * DAY
    expect(page.get_by_text("then a holiday allowance of 7 days")).to_be_visible()
    window.button("No, thanks").click()
    expect(window.button("Notify me")).to_have_count(0)


def test_an_address_is_confirmed_recovers_the_account_and_unsubscribes(open_window, new_person, mail):
    ada = new_person(named=True)
    window, elsewhere = open_window(ada), open_window(screen=PHONE)
    page = window.go("/account")
    window.button("Add an address").click()
    page.get_by_label("E-mail address", exact=True).fill("ada@example.com")
    page.get_by_label("Current password").fill(PASSWORD)
    window.confirm("Send a code")
    expect(page.get_by_text("not confirmed")).to_be_visible()

    elsewhere.page.goto(link_in(mail, 1))
    elsewhere.page.get_by_label("Password").fill(PASSWORD)
    elsewhere.button("Confirm").click()
    elsewhere.page.get_by_label("Mail me my notices").check()
    elsewhere.page.get_by_label("Results").uncheck()
    wait_until(lambda: (me := ada.read("/me"))["email_notices"] and "finished" not in me["notices"])
    elsewhere.check_screen()
    new_person().create("ninjato", ["me", f"@{ada.name}"])
    page.goto(link_in(mail, 2))
    window.button("Stop these mails").click()
    expect(page.get_by_text("They have stopped.")).to_be_visible()
    assert not ada.read("/me")["email_notices"]

    for ended in (window, elsewhere):
        ended.expect_errors("401")
    stranger = open_window()
    page = stranger.go("/login")
    page.get_by_text("Forgot your password?").click()
    page.get_by_label("E-mail address").fill("ada@example.com")
    stranger.button("Mail me a link").click()
    expect(page.get_by_text("a link is on its way")).to_be_visible()
    page.goto(link_in(mail, 3))
    page.get_by_label("New password").fill("another password")
    stranger.button("Set the password").click()
    expect(page.get_by_role("heading", name=ada.name)).to_be_visible()


def test_a_kept_code_recovers_the_account_and_a_wrong_one_costs_a_guest_nothing(
    open_window, new_person, guest
):
    ada = new_person(named=True)
    window, other = open_window(ada), open_window(guest)
    page = window.go("/account")
    window.button("Make a recovery code").click()
    page.get_by_label("Current password").fill(PASSWORD)
    window.confirm("Make the code")
    code = page.get_by_label("Your code").input_value()
    for each in (window, other):
        each.expect_errors("401")

    page = other.go(f"/recover?username={ada.name}&code=wrong")
    page.get_by_label("New password").fill("another password")
    other.button("Set the password").click()
    expect(page.get_by_role("alert")).to_contain_text("do not go together")
    expect(page.get_by_role("link", name=guest.name)).to_be_visible()
    page.get_by_label("Code").fill(code)
    other.button("Set the password").click()
    expect(page.get_by_role("heading", name=ada.name)).to_be_visible()


def test_a_webhook_is_added_looked_into_and_deleted(open_window, new_person, guest):
    window = open_window(guest, screen=PHONE)
    page = window.go("/account")
    with PushService().running() as room:
        window.button("Add a webhook").click()
        page.get_by_label("URL").fill(room.url)
        window.check_screen()
        window.confirm("Add it")
        expect(window.button("History")).to_be_visible()
        new_person().create("ninjato", ["me", f"@{guest.name}"])
        wait_until(lambda: room.received, what="the post")
    assert "You are invited" in room.received[0].payload["content"]
    window.button("History").click()
    expect(page.get_by_role("dialog")).to_contain_text("Invitations")
    page.keyboard.press("Escape")
    window.button("Delete").click()
    window.confirm("Delete")
    expect(window.button("History")).to_have_count(0)
