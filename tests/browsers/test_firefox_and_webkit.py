"""What may differ between browsers: the boards, streams, files and taps. `tests/web` has the rest."""

import json

import pytest
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By

from tests.games.histories import replayed
from tests.web.clicks import click_action
from tests.web.people import recordings

DESKTOP, NARROW = 1366, 500
STREAMED_AT_THE_END = 6
# A second tap is dropped for this long. Only the quicker gap is a double click to the system.
GUARD_MS, GAPS_MS = 800, (60, 520)


def most_varied(game):
    """The recorded game for two with the most kinds of decision, and of those the shortest."""
    return max(
        (recording for recording in recordings(game) if recording["seats"] == 2),
        key=lambda each: (len({action["type"] for action in each["actions"]}), -len(each["actions"])),
    )


@pytest.mark.parametrize(("game", "width"), [("ninjato", NARROW), ("strawberry-ninja", DESKTOP)])
def test_a_match_is_played_against_a_live_rival_exported_and_opened_again(page, new_person, game, width):
    recording, me, rival = most_varied(game), new_person(), new_person()
    match = me.create(game, ["me", f"@{rival.name}"], options=recording["options"], seed=recording["seed"])
    match = rival.write(f"/matches/{match['id']}/join")
    page.open(me, width)

    # Clicking and drawing are slow under WebDriver. So the page is there for the first move of each kind,
    # and for the end. The rest come from another of the player's devices.
    actions, positions = recording["actions"], replayed(recording).positions
    own = [move for move in range(len(actions)) if positions[move].state.seat == 0]
    clicked = {actions[move]["type"]: move for move in reversed(own)}.values()
    watching = False
    for move, action in enumerate(actions):
        wanted = move >= len(actions) - STREAMED_AT_THE_END or {move, move + 1} & set(clicked)
        if wanted and not watching:
            page.go(f"/matches/{match['id']}")
            page.wait(lambda now=match["version"]: now in page.streamed, "the stream to open")
        elif watching and not wanted:
            page.go("/nowhere")
        watching = wanted
        if move in clicked:
            page.wait_for_version(match["version"])
            click_action(page, game, action)
            match = rival.read(f"/matches/{match['id']}/wait", after=match["version"])
        else:
            match = (me, rival)[match["to_act"]].act(match, action)
    page.wait(lambda: match["version"] in page.streamed, "the last move to be streamed")
    page.wait_for_version(match["version"])
    assert match["result"]["reason"] == "completed"
    assert me.actions(match) == recording["actions"]
    assert page.run("return document.documentElement.scrollWidth <= innerWidth")

    page.button("Export").click()
    file, export = page.downloads / f"{game}-{match['id']}.json", me.read(f"/matches/{match['id']}/export")
    page.wait(lambda: file.exists() and file.read_bytes().endswith(b"}"), f"{file.name} to be saved")
    assert json.loads(file.read_bytes()) == export

    page.go("/")
    page.button("Open an export").wait_for()
    page.driver.find_element(By.CSS_SELECTOR, "input[type=file]").send_keys(str(file))
    if width == NARROW:
        page.locator(".scoreline").click()
    page.locator(".provenance", "Signed by Tatami").wait_for()


def double_tap_in_time(page, set_scene, button, gap_ms):
    """Taps that a busy machine has put too far apart are no double tap, so the scene is set again."""
    for _ in range(10):
        scene = set_scene()
        if page.button(button).double_tap(gap_ms) < GUARD_MS:
            return scene
    raise AssertionError(f"No two taps came within {GUARD_MS} ms.")


def test_a_second_tap_neither_closes_the_dialog_that_the_first_opened_nor_leaves_the_seat(page, new_person):
    host, me = new_person(), new_person()
    page.open(me, NARROW)

    def show(match):
        page.go("/nowhere")
        page.locator("#app", "There is no such page.").wait_for()
        page.go(f"/matches/{match['id']}")
        return match

    def invited():
        return show(host.create("ninjato", ["me", f"@{me.name}", "link"]))

    for gap_ms in GAPS_MS:
        match = double_tap_in_time(page, invited, "Accept", gap_ms)
        page.button("Leave").wait_for()
        assert page.locator("dialog[open]").count() == 0
        assert [event["type"] for event in host.events(match)] == ["created", "joined"]

    table = me.create("ninjato", ["me", "me"])
    for gap_ms in GAPS_MS:
        double_tap_in_time(page, lambda: show(table), "Settings", gap_ms)
        page.locator("dialog[open]", "Settings").wait_for()

    # The same spot does close it, for a tap that is no second half.
    since_the_tap = "return performance.now() - watched.taps.at(-1)"
    page.wait(lambda: page.run(since_the_tap) > GUARD_MS, "the guard to lapse")
    ActionChains(page.driver).click().perform()
    page.locator("dialog[open]").wait_for(state="detached")
