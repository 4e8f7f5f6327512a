"""Every kind of decision can be made by touching the board, and sends exactly the action meant."""

import pytest
from playwright.sync_api import expect

from tests.web.clicks import NINJATO, answer, click_action, pieces
from tests.web.people import recordings
from tests.web.window import DESKTOP, PHONE

SCREENS = pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["light desktop", "dark phone"])


def features(action):
    """What a click must get right about a Ninjato action, beyond its type."""
    found = {action["type"], *(f"attack with {tile}" for tile in action.get("skills", ()))}
    if action.get("kickers"):
        found.add("kickers on a 3" if action["card"] == 3 else "kickers")
    if action["type"] == "learn_skill" and action["pay"] is None:
        found.add("a free skill")
    if isinstance(action.get("pay"), list) and "gold" in action["pay"]:
        found.add("gold")
    if action.get("red"):
        found.add("a red treasure")
    return found


def tour(features):
    """A few recorded games that have every feature between them, each with the moves that show a new one."""
    games = recordings("ninjato")
    missing = {feature for game in games for action in game["actions"] for feature in features(action)}
    while missing:
        game = max(games, key=lambda game: len(missing & set().union(*map(features, game["actions"]))))
        moves = []
        for move, action in enumerate(game["actions"]):
            if features(action) & missing:
                missing -= features(action)
                moves.append(move)
        yield game, moves


def make_by_clicks(window, guest, match, action, phases_checked):
    page = window.show(match)
    if match["game"] == "ninjato":
        window.button("Show my hand").click()
    if match["state"]["phase"] not in phases_checked:
        phases_checked.add(match["state"]["phase"])
        page.locator(".prompt.yours").wait_for()
        window.check_screen()
    click_action(page, match["game"], action)
    expect(page.locator(".table")).not_to_have_attribute("data-version", str(match["version"]))
    assert guest.actions(match, after=match["version"]) == [action]
    return guest.fetch(match)


@SCREENS
def test_every_ninjato_decision(open_window, guest, screen):
    window = open_window(guest, screen=screen)
    phases, types = set(), set()
    # The finer points of an attack or a payment do not depend on the screen.
    for recording, moves in tour(features if screen is DESKTOP else lambda action: {action["type"]}):
        match = guest.replay(recording, 0)
        for move, action in enumerate(recording["actions"][: moves[-1] + 1]):
            if move in moves:
                match = make_by_clicks(window, guest, match, action, phases)
                types.add(action["type"])
            else:
                match = guest.act(match, action)

    assert phases == {"place", "dojo", "discard", "fight", "banzai", "keep", "token", "disguise", "reward"}
    assert len(types) == 21


@SCREENS
def test_every_strawberry_ninja_decision(open_window, guest, screen):
    window = open_window(guest, screen=screen)
    missing = {
        *[("lay_out", "lay_out"), ("shift", "shift"), ("shift_again", "shift"), ("peek", "peek")],
        *[("lure", "move_kitty"), ("tunnel", "move_kitty"), ("extra_shift", "shift"), ("pounce", "pounce")],
        *[(phase, "pass") for phase in ("lure", "tunnel", "extra_shift", "pounce")],
    }
    phases = set()
    for recording in recordings("strawberry-ninja"):
        match = guest.replay(recording, 0)
        for action in recording["actions"]:
            if not missing:
                return
            kind = (match["state"]["phase"], action["type"])
            if kind in missing:
                missing.remove(kind)
                match = make_by_clicks(window, guest, match, action, phases)
            elif kind[0] == "extra_shift" and ("extra_shift", "pass") in missing:
                # No recorded game declines the extra shift, so this one is left here.
                missing.remove(("extra_shift", "pass"))
                make_by_clicks(window, guest, match, {"type": "pass"}, phases)
                break
            else:
                match = guest.act(match, action)
    assert missing == set()


def first(wanted):
    """The recorded Ninjato game in which such an action comes soonest, and its place there."""
    found = [
        (move, index)
        for index, recording in enumerate(recordings("ninjato"))
        for move, action in enumerate(recording["actions"])
        if wanted(action)
    ]
    move, index = min(found)
    return recordings("ninjato")[index], move


def fact(guest, match, kind):
    events = guest.events(match, after=match["version"])
    return next(fact for event in events for fact in event["facts"] if fact["type"] == kind)


def test_an_attack_shows_the_total_that_the_server_counts(open_window, guest):
    recording, move = first(lambda action: action.get("kickers") and action.get("skills") == ["nudge"])
    action = recording["actions"][move]
    match = guest.replay(recording, move)
    window = open_window(guest)
    page = window.show(match)
    window.button("Show my hand").click()
    expect(answer(page, "Attack")).to_be_disabled()

    pieces(page, "Hand", f"Card {action['card']}").first.click()
    for _ in range(action["kickers"]):
        pieces(page, "Hand", "Card 3", '[aria-pressed="false"]').first.click()
    pieces(page, "Skills", "Nudge").first.click()
    shown = page.get_by_label("Total").inner_text()
    answer(page, "Attack").click()
    window.wait_for_version(match["version"] + 1)

    attacked = fact(guest, match, "attacked")
    side = "over" if attacked["approach"] == "strength" else "under"
    assert shown.startswith(str(action["card"]))
    assert shown.replace("\N{MINUS SIGN}", "-").endswith(
        f"= {attacked['total']} is {side} {attacked['against']}"
    )


def test_a_payment_shows_the_honor_that_the_server_gives(open_window, guest):
    def wild(action):
        return "gold" in action["pay"] and "same" in NINJATO["envoys"][action["envoy"]]["cost"]

    recording, move = first(lambda action: action["type"] == "bribe_envoy" and wild(action))
    match = guest.replay(recording, move)
    window = open_window(guest)
    page = window.show(match)
    window.button("Show my hand").click()
    age = NINJATO["envoys"][recording["actions"][move]["envoy"]]["age"]
    page.locator(f'button[aria-label*="aged {age}"]').click()
    shown = answer(page, "Bribe").inner_text()
    answer(page, "Bribe").click()
    window.wait_for_version(match["version"] + 1)

    assert shown == f"Bribe for {fact(guest, match, 'envoy_bribed')['honor']} honor"
