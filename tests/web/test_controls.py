"""Every kind of decision can be made by touching the board, and sends exactly the action meant."""

import pytest
from playwright.sync_api import expect

from tests.games.histories import replayed
from tests.web.clicks import NINJATO, answer, click_action, pieces
from tests.web.people import recordings
from tests.web.window import DESKTOP, PHONE

# The names of those that a finger would not find without scrolling, being out of the window or covered.
OUT_OF_SIGHT = """
(parts) => parts.filter((part) => {
  const { x, y, width, height } = part.getBoundingClientRect();
  const inSight = (down) => part.contains(document.elementFromPoint(x + width / 2, y + height * down));
  return width > 0 && !(inSight(0.2) && inSight(0.8));
}).map((part) => part.ariaLabel ?? part.textContent)
"""
ALWAYS = ".tools > .button:enabled, .scoreline, .prompt-words, .tray .piece"
# Placing a shuriken is the one decision whose pieces are on several of a phone's pages.
NEEDED = {
    "place": ".house",
    "disguise": "[data-move], .clan-banner",
}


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


def tour(games, features_of):
    """A few recorded games that have every feature between them, each with the moves that show a new one."""
    featured = [(game, list(features_of(game))) for game in games]
    missing = {feature for _, shown in featured for each in shown for feature in each}
    while missing:
        game, shown = max(featured, key=lambda pair: len(missing & set().union(*pair[1])))
        moves = []
        for move, each in enumerate(shown):
            if each & missing:
                missing -= each
                moves.append(move)
        yield game, moves


def check_phase(window, phase, theme):
    """All that the decision needs is in sight, on a desktop and then on a phone."""
    page = window.page
    page.locator(".prompt.yours").wait_for()
    page.emulate_media(color_scheme=theme)
    for screen, needed in ((DESKTOP, "[data-move]"), (PHONE, NEEDED.get(phase, "[data-move]"))):
        window.resize(**screen["viewport"])
        assert page.locator(f"{ALWAYS}, {needed}").evaluate_all(OUT_OF_SIGHT) == [], phase
        if screen["color_scheme"] == theme:
            window.check_screen()


def make_by_clicks(window, guest, match, action, phases_checked):
    page = window.show(match)
    if match["game"] == "ninjato":
        window.button("Show my hand").click()
    if (phase := match["state"]["phase"]) not in phases_checked:
        phases_checked.add(phase)
        check_phase(window, phase, ("light", "dark")[len(phases_checked) % 2])
    click_action(page, match["game"], action)
    expect(page.locator(".table")).not_to_have_attribute("data-version", str(match["version"]))
    assert guest.actions(match, after=match["version"]) == [action]
    # Otherwise it would draw each of the moves that lead to the next scene.
    window.go("/nowhere")
    return guest.fetch(match)


@pytest.fixture
def phone(open_window, guest):
    window = open_window(guest, screen=PHONE)
    window.page.add_init_script("localStorage.setItem('tatami.pointers', false)")
    return window


def test_every_ninjato_decision(phone, guest):
    phases, types = set(), set()
    for recording, moves in tour(recordings("ninjato"), lambda game: map(features, game["actions"])):
        match = guest.replay(recording, 0)
        for move, action in enumerate(recording["actions"][: moves[-1] + 1]):
            if move in moves:
                match = make_by_clicks(phone, guest, match, action, phases)
                types.add(action["type"])
            else:
                match = guest.act(match, action)

    assert phases == {"place", "dojo", "discard", "fight", "banzai", "keep", "token", "disguise", "reward"}
    assert len(types) == 21


def test_every_strawberry_ninja_decision(phone, guest):
    def kinds(game):
        positions = replayed(game).positions
        return [
            {(at.state.phase, action["type"])} for at, action in zip(positions, game["actions"], strict=False)
        ]

    phases, made = set(), set()
    for recording, moves in tour(recordings("strawberry-ninja"), kinds):
        match = guest.replay(recording, 0)
        for move, action in enumerate(recording["actions"][: moves[-1] + 1]):
            if move not in moves:
                match = guest.act(match, action)
                continue
            made.add(kind := (match["state"]["phase"], action["type"]))
            match = make_by_clicks(phone, guest, match, action, phases)
            if kind == ("extra_shift", "shift"):
                # No recorded game declines the extra shift.
                make_by_clicks(phone, guest, guest.replay(recording, move), {"type": "pass"}, phases)
    assert made >= {
        *[("lay_out", "lay_out"), ("shift", "shift"), ("shift_again", "shift"), ("peek", "peek")],
        *[("lure", "move_kitty"), ("tunnel", "move_kitty"), ("extra_shift", "shift"), ("pounce", "pounce")],
        *[(phase, "pass") for phase in ("lure", "tunnel", "pounce")],
    }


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
