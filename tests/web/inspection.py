"""What is asked of a screen at each stop of a walk."""

import os
import traceback
from itertools import cycle
from pathlib import Path

from playwright.sync_api import expect

LEGIBILITY = Path(__file__).with_name("legibility.js").read_text()
SCREENSHOTS = os.environ.get("SCREENSHOTS")
FINGER, MOUSE = 44, 24
SIZES = {
    "phone": (320, 640, FINGER),
    "sideways": (740, 360, FINGER),
    "tablet": (820, 1180, FINGER),
    "desktop": (1366, 768, MOUSE),
}
# axe-core is slow, so it reads each screen once: in turn as a dark phone, and as a light desktop.
LOOKS = [("phone", "dark"), ("desktop", "light")]
# These are tight only on a phone. test_controls.py has each on a desktop, and has axe-core read it.
PHASES = {"dojo", "discard", "fight", "banzai", "keep", "token", "disguise", "reward"}
PHASES |= {"shift_again", "peek", "lure", "tunnel", "extra_shift", "pounce"}


def photograph(page, name):
    for theme in ("light", "dark"):
        page.emulate_media(color_scheme=theme)
        scrolls = not page.locator(".table, dialog").count()
        page.screenshot(path=f"{SCREENSHOTS}/{name}.{theme}.png", full_page=scrolls)


def inspect_each(window, stops, walk):
    """Fails at the end, with every fault that was found on the way."""
    page, faults = window.page, []
    for stop, (read_at, theme) in zip(stops, cycle(LOOKS)):
        expect(page.locator(".loading")).to_have_count(0)
        # Only a board is laid out otherwise on a tablet than on a phone's side.
        is_board = page.evaluate("document.fonts.ready.then(() => !!document.querySelector('.table'))")
        page.emulate_media(color_scheme=theme)
        sizes = [size for size in SIZES if size != "tablet" or is_board]
        for size in ("phone", "sideways") if stop in PHASES else sizes:
            width, height, target = SIZES[size]
            window.resize(width, height)
            found = page.evaluate(LEGIBILITY, {"leastText": 12, "leastTarget": target, "leastBoard": 180})
            faults += [f"{stop}, {size}: {fault}" for fault in found]
            if size == read_at and stop not in PHASES:
                try:
                    window.check_screen()
                except AssertionError as error:
                    line = traceback.extract_tb(error.__traceback__)[-1].line
                    faults.append(f"{stop}, {size}: {line} {error}")
            if SCREENSHOTS:
                photograph(page, f"{walk}.{stop}.{size}")
    assert not faults, "\n".join(faults)
