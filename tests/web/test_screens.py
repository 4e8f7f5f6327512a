"""Every screen can be read and touched at every size, and passes axe-core in light and in dark.

With `SCREENSHOTS=FOLDER`, a picture of each is saved there too.
"""

import os
import traceback
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.web.people import recordings
from tests.web.screens import WALKS, long_name

LEGIBILITY = Path(__file__).with_name("legibility.js").read_text()
SCREENSHOTS = os.environ.get("SCREENSHOTS")
FINGER, MOUSE = 44, 24
SIZES = {
    "small": (320, 640, FINGER),
    "phone": (360, 740, FINGER),
    "sideways": (740, 360, FINGER),
    "tablet": (820, 1180, FINGER),
    "desktop": (1366, 768, MOUSE),
}
THEMES = {"phone": "dark", "desktop": "light"}
# axe-core is slow on a full board, and test_controls.py has it read each of these.
PHASES = {"dojo", "discard", "fight", "banzai", "keep", "token", "disguise", "reward"}
PHASES |= {"shift_again", "peek", "lure", "tunnel", "extra_shift", "pounce"}


def photograph(page, name):
    for theme in ("light", "dark"):
        page.emulate_media(color_scheme=theme)
        scrolls = not page.locator(".table, dialog").count()
        page.screenshot(path=f"{SCREENSHOTS}/{name}.{theme}.png", full_page=scrolls)


@pytest.mark.parametrize("walk", WALKS)
def test_every_screen(server, open_window, new_person, walk):
    host, rival = (long_name(new_person(named=True), name) for name in ("Maximiliane", "Bartholomew"))
    window = open_window(host)
    page, faults = window.page, []
    for stop in walk(window, host, rival, server):
        expect(page.locator(".loading")).to_have_count(0)
        page.evaluate("document.fonts.ready.then(() => {})")
        for size, (width, height, target) in SIZES.items():
            page.set_viewport_size({"width": width, "height": height})
            found = page.evaluate(LEGIBILITY, {"leastText": 12, "leastTarget": target, "leastBoard": 240})
            faults += [f"{stop}, {size}: {fault}" for fault in found]
            if size in THEMES and stop not in PHASES:
                page.emulate_media(color_scheme=THEMES[size])
                try:
                    window.check_screen()
                except AssertionError as error:
                    faults.append(f"{stop}, {size}: {traceback.extract_tb(error.__traceback__)[-1].line}")
            if SCREENSHOTS:
                photograph(page, f"{walk.__name__}.{stop}.{size}")
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
def test_the_whole_ninjato_table_fits_a_desktop_window(open_window, guest, size):
    recording = next(recording for recording in recordings("ninjato") if recording["seats"] == 4)
    window = open_window(guest, viewport={"width": size[0], "height": size[1]})
    page = window.show(guest.replay(recording, 0))
    window.button("Show my hand").click()
    for part in page.locator(".house, .place, .player, .prompt, .tray, .log").all():
        expect(part).to_be_in_viewport(ratio=0.99)


def test_a_chosen_theme_outlasts_a_reload(open_window):
    page = open_window().go("/login")
    page.get_by_label("Dark").check()
    page.reload()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")


@pytest.mark.parametrize(("path", "landmark"), [("/", "Take a seat"), ("/docs", "/api/v1/matches/{")])
def test_pages_load_from_their_own_origin_alone(open_window, server, path, landmark):
    page = open_window().page
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    response = page.goto(server.url + path)
    expect(page.get_by_text(landmark).first).to_be_visible()
    assert "default-src 'self'" in response.headers["content-security-policy"]
    assert [url for url in requested if not url.startswith((server.url, "data:"))] == []
