"""The board, its hints and its rules say what the server says."""

import re

from playwright.sync_api import expect

from tests.games.histories import replayed
from tests.web.people import recordings, shortest
from tests.web.window import PHONE

HOSTILE = """\
# Title

<img src=x onerror="window.ran = 1"> and <b>bold</b> [bad](javascript:alert(1)) [good](https://example.org)

![a picture](https://example.org/x.png) **1 < 2 & 3**
"""


def soonest(guest, wanted):
    """A recorded Ninjato match, at the earliest position whose actions and labels are as wanted."""
    found = []
    for recording in recordings("ninjato"):
        history = replayed(recording)
        rules = history.rules
        for position in history.positions[:-1]:
            view = rules.view(position.state, position.state.seat)
            labels = [rules.label_action(view, action) for action in rules.legal_actions(position.state)]
            if wanted(labels):
                found.append((position.move, recording))
                break
    move, recording = min(found, key=lambda pair: pair[0])
    return guest.replay(recording, move)


def in_hand(open_window, guest, match, **settings):
    window = open_window(guest, **settings)
    window.show(match)
    window.button("Show my hand").click()
    return window


def test_a_fight_that_a_tile_would_save_is_not_called_lost(open_window, guest):
    def saved(labels):
        effects = [label.effects for label in labels]
        stuck = any("lost" in each for each in effects) and not any("total" in each for each in effects)
        return stuck and any(each.get("attacks") for each in effects)

    window = in_hand(open_window, guest, soonest(guest, saved))
    expect(window.prompt).to_contain_text("would give you one")


def test_a_reward_shows_no_honor_and_its_hints_are_the_servers_labels(open_window, guest):
    match = soonest(guest, lambda labels: any("for free, as" in label.text for label in labels))
    window = in_hand(open_window, guest, match)
    expect(window.page.locator(".pavilion .gain")).to_have_text(["Free"] * 4)

    labelled = guest.read(f"/matches/{match['id']}", include="labels")
    hints = guest.read(f"/matches/{match['id']}/hint")["hints"]
    texts = [labelled["labels"][labelled["legal_actions"].index(hint["action"])]["text"] for hint in hints]
    window.button("Hint").click()
    for text in texts:
        expect(window.prompt.locator("h2")).to_have_text(text)
        window.button("Next hint").click()


def test_the_rules_are_the_servers_and_their_markup_stays_text(open_window, guest):
    window = open_window(guest, screen=PHONE)
    page = window.show(guest.replay(recordings("ninjato")[0], 0))
    window.button("Rules").click()
    expect(page.get_by_role("heading", name="Scoring the clans")).to_be_visible()
    expect(page.get_by_role("cell", name="Your rumors of other kinds")).to_be_visible()
    expect(page.get_by_role("dialog")).to_contain_text("Plus Two Add 2 to a strength attack.")
    window.check_screen()
    window.button("Close").click()

    page.route("**/rules", lambda route: route.fulfill(body=HOSTILE, content_type="text/markdown"))
    window.button("Rules").click()
    prose = page.locator(".markdown")
    expect(prose).to_contain_text('<img src=x onerror="window.ran = 1"> and <b>bold</b> bad good')
    expect(prose.locator("strong")).to_have_text("1 < 2 & 3")
    expect(prose.locator("img, b")).to_have_count(0)
    expect(prose.locator("a")).to_have_attribute("href", "https://example.org")


def test_held_cards_are_in_a_phones_tray_and_say_their_text_by_touch_and_by_key(open_window, guest):
    recording, move = next(
        (recording, position.move)
        for recording in recordings("ninjato")
        for history in [replayed(recording)]
        for position in history.positions[:-1]
        if (view := history.rules.view(position.state, position.state.seat)).players[view.active].envoys
        and view.players[view.active].rumors
    )
    window = in_hand(open_window, guest, guest.replay(recording, move), screen=PHONE)
    page, said = window.page, window.page.locator(".toast")
    page.locator(".tray .own-envoy").first.tap()
    expect(said).to_contain_text("envoy aged")
    page.locator(".tray .own-rumor").first.press("Enter")
    expect(said).to_contain_text(re.compile("rumors?: (Scores for|6 honor)"))

    page.locator(".scoreline").click()
    page.locator(".player.active").get_by_role("button").click()
    expect(page.locator("dialog .rumor").first).to_be_visible()
    expect(page.locator("dialog .gain")).to_have_count(0)


def test_a_phone_says_what_a_field_card_has_just_done(open_window, guest):
    recording = shortest("strawberry-ninja")
    match, actions = guest.replay(recording, 0), iter(recording["actions"])
    while not (turned := [entry for entry in match["state"]["grid"] if entry and entry["face_up"]]):
        match = guest.act(match, next(actions))
    texts = guest.read(f"/games/strawberry-ninja/editions/{match['edition']}/cards")["results"]
    [card] = (text for text in texts if text["id"] == turned[0]["card"])

    page = open_window(guest, screen=PHONE).show(match)
    expect(page.get_by_text(f"Turned up: {card['name']}. {card['text']}")).to_be_in_viewport()
    page.get_by_role("img", name=card["name"]).tap()
    expect(page.locator(".toast")).to_have_text(f"{card['name']}: {card['text']}")
    guest.act(match, next(actions))
    expect(page.get_by_text("Turned up")).to_have_count(0)
