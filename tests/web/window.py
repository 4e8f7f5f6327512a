"""One browser profile with the client open in it."""

import json
import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PATIENCE_MS = 60_000

DESKTOP = {"viewport": {"width": 1366, "height": 768}, "color_scheme": "light"}
PHONE = {"viewport": {"width": 360, "height": 640}, "color_scheme": "dark", "has_touch": True}

# Every page holds this stream, and opens it again by itself if it is cut.
CUT_STREAM = r"ERR_INCOMPLETE_CHUNKED_ENCODING \S+/me/stream"

AXE = Axe()
# The other rules would take as long again, for findings that are thrown away.
SERIOUS = """
async () => {
  const grave = ({ impact }) => impact === "serious" || impact === "critical";
  const minor = axe._audit.rules.filter((rule) => !grave(rule));
  const rules = Object.fromEntries(minor.map(({ id }) => [id, { enabled: false }]));
  const { violations } = await axe.run({ rules, resultTypes: ["violations"] });
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => [id, node.target, node.failureSummary]));
}
"""
# Keys, tokens and a file's format are shown as they are.
PROSE = """
() => {
  const literals = [...document.querySelectorAll("code, pre")];
  for (const each of literals) each.style.visibility = "hidden";
  const text = document.querySelector("#app").innerText;
  for (const each of literals) each.style.visibility = "";
  return text;
}
"""

# A script clicks faster than anybody could aim, and the client would take that for a double tap.
MOVE_OFF_AFTER_EACH_CLICK = """
addEventListener("click", () =>
  dispatchEvent(new PointerEvent("pointermove", { pointerType: "mouse", clientX: -100, clientY: -100 })),
);
"""

# A `storage_state` would cost a page of its own.
STORE_ONCE = """
if (location.origin === %s && !localStorage.length)
  for (const [name, value] of Object.entries(%s)) localStorage.setItem(name, JSON.stringify(value));
"""
BECOME = """async (login) => {
  (await import("/static/client/http.js")).session.set(login);
  (await import("/static/client/account.js")).endedLogin.set(null);
  document.querySelector(".toast button")?.click();
}"""


class Window:
    def __init__(self, browser, url, person=None, screen=DESKTOP, pace=0, hasty=False, **options):
        """Unless it is `hasty`, every click counts as aimed afresh, however soon it follows the last."""
        stored = {"tatami.pace": pace} | ({"tatami.session": person.session} if person else {})
        self.url = url
        self.context = browser.new_context(**{"reduced_motion": "reduce", **screen, **options})
        self.context.add_init_script(STORE_ONCE % (json.dumps(url), json.dumps(stored)))
        self.context.set_default_timeout(PATIENCE_MS)
        if not hasty:
            self.context.add_init_script(MOVE_OFF_AFTER_EACH_CLICK)
        self._errors = []
        self._expected = [CUT_STREAM]
        self.page = self.context.new_page()
        self.page.on("console", self._logged)
        self.page.on("pageerror", lambda error: self._errors.append(error.stack or error.message))

    def _logged(self, message):
        if message.type == "error":
            self._errors.append(f"{message.text} {message.location['url']}")

    def expect_errors(self, pattern):
        """Chromium logs every refused or failed request, even one that the test brings about."""
        self._expected.append(pattern)

    def unexpected_errors(self):
        return [error for error in self._errors if not any(re.search(p, error) for p in self._expected)]

    def go(self, route):
        self.page.goto(f"{self.url}/#{route}")
        return self.page

    def go_nowhere(self):
        """Leaves the page on show, so that the next one opens afresh."""
        self.go("/nowhere").get_by_text("There is no such page.").wait_for()

    def become(self, person):
        """Takes on another's login, or with None a visitor's part, without loading the client again."""
        self.go_nowhere()
        self.page.evaluate(BECOME, person and person.session)

    def reset(self):
        """Makes the window ready for another test, and answers this one's unexpected errors."""
        self.page.unroute_all(behavior="ignoreErrors")
        self.become(None)
        errors = self.unexpected_errors()
        self._errors, self._expected = [], [CUT_STREAM]
        return errors

    def lose_next_answer(self, path):
        """The next request to that route of the API reaches the server, but its answer does not come back."""

        def lose(route):
            if route.request.method == "GET":
                return route.continue_()
            route.fetch()
            route.abort("connectionreset")
            return self.page.unroute(f"**/api/v1{path}", lose)

        self.expect_errors("ERR_CONNECTION_RESET")
        self.page.route(f"**/api/v1{path}", lose)

    def show(self, match):
        """Opens a match afresh, and waits until its present position is on the board."""
        self.go_nowhere()
        self.go(f"/matches/{match['id']}")
        self.wait_for_version(match["version"])
        return self.page

    def resize(self, width, height):
        """Waits for the next frame, by when the client has heard of it."""
        self.page.set_viewport_size({"width": width, "height": height})
        self.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")

    def wait_for_version(self, version):
        self.page.locator(f'.table[data-version="{version}"]:not([aria-busy="true"])').wait_for()

    @property
    def version(self):
        return int(self.page.locator(".table").get_attribute("data-version"))

    @property
    def match(self):
        """The match on show, as far as the address tells."""
        self.page.wait_for_url(re.compile("#/matches/"))
        return {"id": re.search(r"#/matches/([\w-]+)", self.page.url)[1]}

    @property
    def prompt(self):
        return self.page.locator(".prompt")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def confirm(self, verb):
        self.page.get_by_role("dialog").get_by_role("button", name=verb, exact=True).click()

    def check_screen(self):
        """Nothing sticks out sideways, no value shows raw, and axe-core finds nothing serious."""
        expect(self.page.locator(".loading")).to_have_count(0)
        self.page.evaluate("document.fonts.ready.then(() => {})")
        assert self.page.evaluate("document.documentElement.scrollWidth") <= self.page.viewport_size["width"]
        assert not re.findall(r"undefined|null|NaN|\[object|[a-z]_[a-z0-9]", self.page.evaluate(PROSE))
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.axe_script)
        serious = self.page.evaluate(SERIOUS)
        assert serious == [], serious
