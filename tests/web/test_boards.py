"""What the boards add to the rules: secrets kept, warnings, moments, the log and the final score."""

import math
import re

import pytest
from playwright.sync_api import expect

from tests.games.histories import replayed
from tests.web import scenes
from tests.web.clicks import answer, pieces
from tests.web.people import recordings
from tests.web.window import DESKTOP, PHONE

TRAIN, DRAW = {"type": "visit_dojo"}, {"type": "draw_card"}
RETELL = """
async (told) => {
  const { inSecondPerson } = await import("/static/match/narration.js");
  return told.map(([text, name]) => inSecondPerson(text, name));
}
"""


def soonest(game, wanted, seats=None):
    """The recorded game, and the number of moves, after which `wanted(view, labels)` first holds."""
    best = None
    for recording in (each for each in recordings(game) if seats in (None, each["seats"])):
        history = replayed(recording)
        rules = history.rules
        for position in history.positions[: best[1] if best else -1]:
            view = rules.view(position.state, position.state.seat)
            labels = (rules.label_action(view, action) for action in rules.legal_actions(position.state))
            if wanted(view, labels):
                best = recording, position.move
                break
    return best


def between(players, recording, moves):
    """As `Person.replay`, with each seat a person's own."""
    seats = ["me", *(f"@{other.name}" for other in players[1:])]
    match = players[0].create(recording["game"], seats, options=recording["options"], seed=recording["seed"])
    for other in players[1:]:
        match = other.write(f"/matches/{match['id']}/join")
    for action in recording["actions"][:moves]:
        match = players[match["to_act"]].act(match, action)
    return match


def overlap(one, other):
    axes = (("x", "width"), ("y", "height"))
    return all(one[at] < other[at] + other[size] and other[at] < one[at] + one[size] for at, size in axes)


def test_on_a_shared_screen_no_button_is_ever_where_show_my_hand_appears(open_window, guest, new_person):
    rival = new_person()
    match = guest.create("ninjato", ["me", "me", f"@{rival.name}"], seed=scenes.SEED)
    match = rival.write(f"/matches/{match['id']}/join")
    while match["to_act"] != 2:
        match = guest.act(match, guest.fetch(match)["legal_actions"][0])
    window = open_window(guest, pace=30 * 60 * 1000)
    page = window.go(f"/matches/{match['id']}")
    page.locator(".table").wait_for()
    while match["to_act"] == 2:
        match = rival.act(match, rival.fetch(match)["legal_actions"][0])
    expect(page).to_have_title(re.compile("Your turn"))

    def boxes(name):
        window.button(name).wait_for()
        for size in ((320, 640), (740, 360), (1366, 768)):
            window.resize(*size)
            yield window.button(name).bounding_box()

    places = {}
    for name in ("Skip", "Show my hand", "Hide my hand"):
        places[name] = list(boxes(name))
        window.button(name).click()
    for name in ("Skip", "Hide my hand"):
        assert not any(map(overlap, places[name], places["Show my hand"])), name


def test_a_rumor_is_named_to_a_rival_only_as_it_is_taken(open_window, guest, new_person):
    def has_one(view, labels):
        return any(player.rumor_count for player in view.players)

    recording, moves = soonest("ninjato", has_one, seats=2)
    players = [guest, new_person()]
    match = between(players, recording, moves)
    taker = guest.events(match, after=match["version"] - 1)[0]["seat"]
    named = re.compile("a (warrior|master|courtier|legend|dishonor) rumor")
    window = open_window(players[1 - taker])
    log = window.show(match).get_by_role("log")
    expect(log.locator("p").last).to_contain_text(named)
    match = players[match["to_act"]].act(match, recording["actions"][moves])
    window.wait_for_version(match["version"])
    expect(log).to_contain_text("spreads a rumor with")
    expect(log).not_to_contain_text(named)
    window.go(f"/matches/{match['id']}?at={match['version'] - 1}").locator(".transport").wait_for()
    expect(log).not_to_contain_text(named)

    window = open_window(players[taker])
    log = window.show(match).get_by_role("log")
    own = log.locator(".turn", has_text=re.compile(f"You spread {named.pattern}"))
    expect(own.get_by_role("heading")).to_have_text("You")


def test_hide_takes_back_what_was_said_of_a_rumor(open_window, guest):
    def holds_one(view, labels):
        return view.phase == "place" and view.players[view.active].rumor_count

    window = open_window(guest, screen=PHONE)
    window.page.clock.install()
    page = window.show(guest.replay(*soonest("ninjato", holds_one)))
    window.button("Show my hand").click()
    page.locator(".tray .own-rumor").first.tap()
    expect(page.locator(".toast")).to_contain_text("rumor")
    window.button("Hide my hand").click()
    window.button("Show my hand").wait_for()
    # Sooner than it would go by itself.
    expect(page.locator(".toast")).to_have_count(0, timeout=3000)


def test_every_sentence_about_the_reader_says_you(open_window):
    names = ["Ada", "Ben", "Cy", "Di"]
    told = set()
    for recording in recordings("ninjato") + recordings("strawberry-ninja"):
        history = replayed(recording)
        told |= {history.rules.describe(fact, names) for step in history.positions for fact in step.facts}
    page = open_window().go("/nowhere")
    retold = page.evaluate(RETELL, [[text, "Ada"] for text in told if "Ada" in text])
    assert len(retold) > 100
    assert [text for text in retold if re.search(r"Ada|You (?!pass\b)\w+s\b", text)] == []
    continued = {
        word for text in retold if text[:3] == "You" for word in re.findall(r"and ([a-z]+s)\b", text)
    }
    assert continued == set()

    about_kitty = "Kitty has Kitty pounce at row 1, column 1. Kitty walks up. Turn 2 goes to Kitty."
    assert page.evaluate(RETELL, [[about_kitty, "Kitty"]]) == [
        "You have Kitty pounce at row 1, column 1. Kitty walks up. Turn 2 goes to you."
    ]


def test_a_hopeless_choice_says_so_first(open_window, guest):
    def doomed_raid(view, labels):
        return view.phase == "place" and any(label.effects.get("attacks") == 0 for label in labels)

    def unarmed(view, labels):
        me = view.players[view.active]
        return not me.hand and not me.skills and any("banzai" in label.text for label in labels)

    def sure_miss(view, labels):
        under = view.phase == "pounce" and view.grid[view.kitty]
        return under and under.card not in (None, "ninja")

    window = open_window(guest, screen=PHONE)
    for game, wanted, kind, warning in (
        ("ninjato", doomed_raid, "raid", "That raid cannot be won"),
        ("ninjato", unarmed, "banzai", "That fight cannot be won"),
        ("strawberry-ninja", sure_miss, "pounce", "That pounce will miss"),
    ):
        match = guest.replay(*soonest(game, wanted))
        page = window.show(match)
        if game == "ninjato":
            window.button("Show my hand").click()
        for choice in ("Cancel", "anyway"):
            page.locator(".hopeless").first.click()
            expect(window.prompt).to_contain_text(warning)
            assert guest.actions(match, after=match["version"]) == []
            answer(page, choice).click()
        window.wait_for_version(match["version"] + 1)
        assert [action["type"] for action in guest.actions(match, after=match["version"])] == [kind]
        if game == "ninjato":
            assert "attack" not in [action["type"] for action in guest.fetch(match)["legal_actions"]]


def test_no_honor_is_not_the_main_button(open_window, guest):
    def worthless(view, labels):
        return view.phase == "reward" and any(label.text.startswith("Take 0 honor") for label in labels)

    window = open_window(guest)
    page = window.show(guest.replay(*soonest("ninjato", worthless)))
    window.button("Show my hand").click()
    expect(window.prompt).to_contain_text("has no honor to give")
    expect(answer(page, "Take 0 honor")).not_to_contain_class("primary")


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_a_catch_and_a_win_are_moments_that_move_only_if_that_is_wanted(open_window, guest, motion):
    won = [each for each in recordings("strawberry-ninja") if each["result"]["winners"]]
    recording = min(won, key=lambda each: len(each["actions"]))
    caught = next(at.move for at in replayed(recording).positions if at.state.catches)
    match = guest.replay(recording, caught)
    window = open_window(guest, screen=PHONE, reduced_motion=motion)
    page = window.show(match)
    moment = page.get_by_role("region", name="Caught!")
    expect(moment).to_be_in_viewport(ratio=1)
    expect(moment).to_have_css("animation-name", "none" if motion == "reduce" else "rise")
    match = guest.act(match, recording["actions"][caught])
    expect(moment).to_have_count(0)
    for action in recording["actions"][caught + 1 :]:
        match = guest.act(match, action)
    expect(window.prompt.locator("h2")).to_have_text("You win!")
    expect(page.locator(".petals i").first).to_have_css(
        "animation-name", "none" if motion == "reduce" else "fall"
    )


def test_the_clans_rewards_and_the_final_score_add_up(open_window, guest, new_person):
    recording = next(each for each in recordings("ninjato") if each["result"]["scores"][:2] == [85, 85])
    players = [new_person(), guest, new_person(), new_person()]
    scored = next(at.move for at in replayed(recording).positions if at.state.round == 6)
    match = between(players, recording, scored)
    window = open_window(guest, screen=DESKTOP)
    page = window.show(match)
    facts = [fact for step in replayed(recording).positions[: scored + 1] for fact in step.facts]
    kinds = [type(fact).__name__ for fact in facts]
    since = len(kinds) - kinds[::-1].index("ScoringBegan")
    rewards = [fact for fact in facts[since:] if type(fact).__name__.endswith("Awarded")]
    shown = page.get_by_role("region", name="The clans are scored").locator("span > b")
    expect(shown).to_have_count(len(rewards))
    assert rewards
    assert sorted(shown.all_inner_texts()) == sorted(
        f"+{fact.honor}" if hasattr(fact, "honor") else "a rumor" for fact in rewards
    )
    window.button("Put this away").click()
    expect(shown).to_have_count(0)

    window.go("/nowhere")
    for action in recording["actions"][scored:]:
        match = players[match["to_act"]].act(match, action)
    window.show(match)
    expect(window.prompt.locator("h2")).to_have_text("You win!")
    expect(page.locator(".account .total")).to_have_text(["85", "85", "84", "56"])
    for account in page.locator(".account").all():
        honors = [int(text) for text in account.locator("li > b").all_inner_texts()]
        assert sum(honors) == int(account.locator(".total").inner_text())
        for line in account.locator("li:has(small)").all():
            working = line.locator("small").inner_text()
            numbers = [int(number) for number in re.findall(r"\d+", working)]
            assert (sum if "+" in working else math.prod)(numbers) == int(line.locator("b").inner_text())
    expect(page.locator(".final-score")).not_to_contain_text("earlier match")
    behind, ahead = (len(player["envoys"]) for player in match["state"]["players"][:2])
    reason = "the oldest envoy" if ahead == behind else f"more envoys, {ahead} to {behind}"
    expect(page.locator(".tie-break")).to_contain_text(re.compile(f"level on 85.* {guest.name} has {reason}"))


def test_tab_goes_from_the_question_to_the_town_and_then_to_the_hand(open_window, guest, new_person):
    window = open_window(guest)
    page = window.show(scenes.against(guest, new_person()))
    expect(page.locator(".prompt-words")).to_be_focused()
    page.keyboard.press("Tab")
    expect(pieces(page, "House 1", "Raid house 1 by strength")).to_be_focused()
    page.locator(".approach.legal:not(.hopeless)").first.press("Enter")
    expect(answer(page, "Give up")).to_be_visible()
    expect(page.locator(".prompt-words")).to_be_focused()
    page.keyboard.press("Tab")
    expect(pieces(page, "Hand", "Card").first).to_be_focused()

    window.button("Rules").press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("How to play")
    page.keyboard.press("Escape")
    expect(window.button("Rules")).to_be_focused()


def test_a_phones_tabs_turn_the_towns_pages_and_each_turn_opens_at_the_houses(open_window, guest, new_person):
    rival = new_person()
    match = scenes.against(guest, rival)
    window = open_window(guest, screen=PHONE)
    page = window.show(match)
    for place in ("Pavilion", "Sensei", "Dojo"):
        window.button(place).tap()
        expect(page.get_by_role("region", name=place)).to_be_in_viewport(ratio=0.99)
        expect(window.button(place)).to_have_attribute("aria-current", "true")
    page.locator(".scoreline").tap()
    expect(page.get_by_role("log")).to_be_visible()
    for player in (guest, rival):
        for action in (TRAIN, DRAW, DRAW):
            match = player.act(match, action)
    window.wait_for_version(match["version"])
    for house in page.locator(".house").all():
        expect(house).to_be_in_viewport(ratio=0.9)
