"""The second half of a double tap does nothing, on any screen, and quick play that is meant goes through."""

import json

import psycopg
import pytest
from playwright.sync_api import expect

from tests.support.stack import Stack
from tests.web import scenes
from tests.web.clicks import pieces
from tests.web.people import new_name
from tests.web.taps import GAPS_MS, Tapper
from tests.web.window import DESKTOP, PHONE, Window

TRAIN, DRAW = {"type": "visit_dojo"}, {"type": "draw_card"}
SCREENS = pytest.mark.parametrize("screen", [PHONE, DESKTOP], ids=["finger", "mouse"])

# What several screens share is tapped on one of them.
PARTS = {
    "home": "body",
    "table": "body",
    "replay": ".table-bar, .transport",
    **dict.fromkeys(("raid", "pass_and_play", "result", "reviewed_move"), ".dock"),
}


@pytest.fixture(scope="module")
def server(databases, tmp_path_factory):
    """In place of the session's, where the tables and searches left here would be in the way."""
    with databases.migrated() as url, Stack(url, tmp_path_factory.mktemp("stack")).running() as stack:
        yield stack


def stored_for(person):
    return {"tatami.pace": "0"} | ({"tatami.session": json.dumps(person.session)} if person else {})


@pytest.fixture
def hasty(open_window, touring):
    def open_one(person, screen):
        if screen is PHONE:
            tapper = touring[1]
            tapper.ask("go", "/nowhere")
            tapper.ask("store", stored_for(person))
            tapper.page.keyboard.press("Shift")
            return touring
        window = open_window(person, screen=screen, hasty=True)
        return window, Tapper(window)

    return open_one


class Tour:
    """Double-taps each kind of control in a scene, and in each dialog that those open.

    There are hundreds, so these taps are scripted in the page. The tests further down use the browser's own.
    """

    def __init__(self, tapper, person, set_scene, within):
        self.tapper, self.set_scene, self.within = tapper, set_scene, within
        self.stored = stored_for(person)
        self.restore(written=True)
        self.stored = self.storage()

    def storage(self):
        return self.tapper.page.evaluate("({ ...localStorage })")

    def restore(self, written):
        self.tapper.ask("go", "/nowhere")
        if written:
            self.route = self.set_scene()
        self.tapper.ask("store", self.stored)
        self.tapper.ask("go", self.route)

    def double_tap(self, path):
        """Answers the kinds of control in the dialog that it opened, if it did."""
        did = self.tapper.ask("doubleTap", self.within, list(path), list(GAPS_MS), new_name())
        assert did["heardAfter"] == [], path
        if did["left"] or did["written"] or self.storage() != self.stored:
            self.restore(did["written"])
        return did["opened"]

    def run(self):
        paths = [(kind,) for kind in self.tapper.ask("kinds", self.within)]
        tapped = []
        while paths:
            # The login cannot be restored.
            paths.sort(key=lambda path: path[0] == "Log out")
            tapped.append(path := paths.pop(0))
            if path[-1] == "Log out":
                self.set_scene = lambda: "/"
            for kind in self.double_tap(path):
                if not any(len(other) > 1 and other[-1] == kind for other in paths + tapped):
                    paths.append((*path, kind))
        return tapped


@pytest.fixture(scope="module")
def touring(server, browser):
    """One phone for all the tests, since loading the client takes longer than most of them do."""
    window = Window(browser, server.url, screen=PHONE, hasty=True)
    # Forms are sent with made-up text.
    window.expect_errors("status of 40[0-4]")
    window.page.on("filechooser", lambda chooser: None)
    tapper = Tapper(window)
    window.go("/nowhere").get_by_text("There is no such page.").wait_for()
    yield window, tapper
    errors = window.unexpected_errors()
    window.context.close()
    assert errors == []


@pytest.mark.parametrize("name", scenes.SCENES | scenes.VISITORS_SCENES)
def test_a_second_tap_on_any_control_does_nothing(server, touring, new_person, name):
    me = new_person(named=True) if name in scenes.SCENES else None
    if name == "moderation":
        with psycopg.connect(server.database_url) as database:
            database.execute("UPDATE account SET moderator = true WHERE username = %s", (me.name,))
        me.session["account"] = me.read("/me")
    scene = (scenes.SCENES | scenes.VISITORS_SCENES)[name]
    tapped = Tour(touring[1], me, lambda: scene(me, new_person), PARTS.get(name, "main")).run()
    assert tapped


def table_with(seat, new_person):
    """It waits for one more by name, so when the seat is taken, Leave takes its place and no link does."""
    return new_person().create("ninjato", ["me", seat, f"@{new_person().name}"])


@pytest.mark.parametrize(
    ("screen", "seat", "verb"), [(PHONE, "@", "Accept"), (DESKTOP, "open", "Take a seat")]
)
def test_a_double_tap_takes_a_seat_and_keeps_it(hasty, guest, new_person, screen, seat, verb):
    match = table_with(f"@{guest.name}" if seat == "@" else seat, new_person)
    window, tapper = hasty(guest, screen)
    page = window.go(f"/matches/{match['id']}")
    tapper.double_tap(window.button(verb), then=window.button("Leave"))
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert [event["type"] for event in guest.events(match)] == ["created", "joined"]


def test_ending_a_turn_with_a_double_tap_shows_no_other_hand(hasty, guest):
    match = guest.act(guest.act(guest.create("ninjato", ["me", "me"], seed=scenes.SEED), TRAIN), DRAW)
    window, tapper = hasty(guest, PHONE)
    page = window.show(match)
    window.button("Show my hand").click()
    tapper.double_tap(pieces(page, "Dojo", "Deck"), then=window.button("Show my hand"))
    expect(page.locator(".tray .dojo-card:not(.face-down)")).to_have_count(0)
    assert guest.actions(match) == [TRAIN, DRAW, DRAW]


def test_a_button_that_a_slow_answer_brings_under_the_finger_is_guarded(hasty, guest, new_person):
    match = table_with("open", new_person)
    window, tapper = hasty(guest, PHONE)
    page = window.go(f"/matches/{match['id']}")
    point = tapper.middle(window.button("Take a seat"))
    # The first tap is dated two seconds back, and the second before Leave appears in answer to it.
    tapper.tap(point, ago_ms=2000)
    window.button("Leave").wait_for()
    assert tapper.ask("textAt", point) == "Leave"
    tapper.tap_again(point, 2000)
    expect(page.get_by_role("dialog")).to_have_count(0)
    tapper.tap_again(point, 120_000)
    expect(page.get_by_role("dialog")).to_contain_text("Leave this table?")


@SCREENS
def test_quick_play_that_is_meant_goes_through(hasty, guest, new_person, screen):
    match = guest.act(scenes.against(guest, new_person()), TRAIN)
    window, tapper = hasty(guest, screen)
    page = window.show(match)
    deck = tapper.middle(pieces(page, "Dojo", "Deck"))
    tapper.tap(deck)
    tapper.tap_again(deck, 250)
    tapper.ask("settle")
    assert guest.actions(match) == [TRAIN, DRAW]
    tapper.tap_again(deck, 450)
    window.wait_for_version(match["version"] + 2)

    window.go(scenes.replay(guest, new_person))
    window.wait_for_version(6)
    step = tapper.middle(window.button("Step forward"))
    tapper.tap(step)
    for gap in (60, 120, 180):
        tapper.tap_again(step, gap)
    window.wait_for_version(10)


def test_a_finger_goes_straight_on_to_the_next_card(hasty, guest, new_person):
    window, tapper = hasty(guest, PHONE)
    page = window.go(scenes.raid(guest, new_person))
    cards = pieces(page, "Hand", "Card")
    left = tapper.middle(cards.nth(0))
    right = tapper.middle(cards.nth(1))
    between = (left["x"] + right["x"]) / 2
    tapper.tap(left | {"x": between - 10})
    expect(cards.nth(0)).to_have_attribute("aria-pressed", "true")
    tapper.tap_again(right | {"x": between + 10}, 150)
    expect(cards.nth(1)).to_have_attribute("aria-pressed", "true")


def test_keys_are_never_dropped_and_a_patient_click_waits(hasty, guest, new_person):
    window, _ = hasty(guest, DESKTOP)
    page = window.go(scenes.hosting(guest, new_person))
    window.button("Mute").click()
    page.keyboard.press("Enter")
    # Playwright waits for as long as the guard marks a button as disabled.
    for name in ("Mute", "Unmute"):
        window.button(name).click()
    expect(page.get_by_label("Message", exact=True)).to_be_visible()
