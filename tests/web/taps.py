"""Double taps, of a finger or a mouse.

Each tap carries its own time. So the second is exactly as late as it is meant to be on any machine, and yet
it can wait until the page has done all that the first asked for, which is when it would do most harm.
"""

import time
from pathlib import Path

GAPS_MS = (60, 250, 450, 700)


class Tapper:
    """For a `hasty` window that has not loaded the client yet. It uses a finger if the screen takes one."""

    def __init__(self, window):
        self.page = window.page
        self.page.add_init_script(path=Path(__file__).with_suffix(".js"))
        self._input = window.context.new_cdp_session(self.page)
        self._finger = self.page.evaluate("navigator.maxTouchPoints > 0")

    def ask(self, name, *arguments):
        """Calls a function of taps.js."""
        return self.page.evaluate("([name, given]) => taps[name](...given)", [name, list(arguments)])

    def middle(self, control):
        control.click(trial=True)
        box = control.bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def tap(self, point, ago_ms=0):
        """A first tap, whatever went before. Waits until the page has settled."""
        self.page.keyboard.press("Shift")
        self._start = time.time() - ago_ms / 1000
        self._press(point, self._start, 1)
        self.ask("settle")

    def tap_again(self, point, gap_ms):
        self._press(point, self._start + gap_ms / 1000, 2 if gap_ms < 100 else 1)

    def double_tap(self, control, then=None):
        """Taps once, waits for `then` to appear, and taps the same spot again at each of the gaps."""
        point = self.middle(control)
        self.tap(point)
        if then:
            then.wait_for()
        for gap in GAPS_MS:
            self.tap_again(point, gap)
        self.ask("settle")

    def _press(self, point, at, count):
        made = self.ask("made")
        if self._finger:
            for kind, points in (("touchStart", [point]), ("touchEnd", [])):
                self._input.send(
                    "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": at}
                )
        else:
            for kind in ("mousePressed", "mouseReleased"):
                press = {"type": kind, "button": "left", "clickCount": count, "timestamp": at}
                self._input.send("Input.dispatchMouseEvent", press | point)
        self.ask("afterMore", made)
