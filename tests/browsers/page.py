"""The client under WebDriver, with as much of Playwright's locators as `tests.web.clicks` uses."""

import json
from contextlib import suppress
from dataclasses import dataclass, replace

from selenium.common import exceptions
from selenium.webdriver import ActionChains
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE_SECONDS = 60
# The page was drawn again between finding an element and clicking it.
REDRAWN = (
    exceptions.StaleElementReferenceException,
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
)

# WebKit's driver gives no console, so the page keeps its own account of errors, streams and taps.
WATCH = """
window.watched = { errors: [], streamed: [], taps: [] };
const report = (error) => watched.errors.push(String(error));
addEventListener("error", (event) => report(event.message ?? `${event.target.outerHTML} did not load`), true);
addEventListener("unhandledrejection", (event) => report(event.reason));
addEventListener("securitypolicyviolation", (event) => report(`The policy forbids ${event.blockedURI}`));
addEventListener("pointerdown", (event) => watched.taps.push(event.timeStamp), true);
console.error = report;
window.EventSource = class extends EventSource {
  constructor(url) {
    super(url);
    this.addEventListener("match", (event) => watched.streamed.push(JSON.parse(event.data).version));
  }
};
"""
FIND = """
const [selector, text] = arguments;
const found = [...document.querySelectorAll(selector)].filter(
  (element) => element.textContent.includes(text) && element.getClientRects().length,
);
"""
COUNT = FIND + "return found.length;"
READY = f"""{FIND}
const element = found[arguments[2]];
// As a hand moves between two clicks that it means, which are then no double tap.
dispatchEvent(new PointerEvent("pointermove", {{ pointerType: "mouse", clientX: -100, clientY: -100 }}));
element?.scrollIntoView({{ block: "center", inline: "center", behavior: "instant" }});
return element?.disabled ? null : element;
"""


class Page:
    def __init__(self, driver, url, downloads):
        self.driver, self.url, self.downloads = driver, url, downloads

    def open(self, person, width):
        """The front page afresh, logged in as `person`."""
        # Asked for the size that it has, WebKit waits for ever for a change.
        if self.driver.get_window_size()["width"] != width:
            self.driver.set_window_size(width, 900)
        self.wait(lambda: self._load_logged_in(person), "the login to be stored")
        self.run(WATCH)
        self.locator("#app h1").wait_for()

    def close(self):
        self._load("/healthz")

    def _load_logged_in(self, person):
        """Whether the front page finds the login. In a Firefox that has only just started it may not."""
        self._load("/healthz")
        stored = {"tatami.pace": "0", "tatami.session": json.dumps(person.session)}
        self.run("localStorage.clear(); Object.assign(localStorage, arguments[0])", stored)
        self._load("/")
        return person.session["token"] in self.run("return localStorage.getItem('tatami.session') ?? ''")

    def _load(self, path):
        self.run("window.left = true")
        self.driver.get(self.url + path)
        self.wait(self._has_loaded, path)

    def _has_loaded(self):
        # A script that is under way as the page is replaced fails, in a way of each driver's own.
        with suppress(exceptions.WebDriverException):
            return self.run("return !window.left && document.readyState === 'complete'")

    def go(self, route):
        self.run("location.hash = arguments[0]", route)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def wait(self, condition, what):
        try:
            return WebDriverWait(self.driver, PATIENCE_SECONDS, 0.04, REDRAWN).until(lambda _: condition())
        except exceptions.TimeoutException:
            shown = self.run("return document.body.innerText")
            raise AssertionError(f"Gave up waiting for {what}. The page says:\n{shown}") from None

    def wait_for_version(self, version):
        self.locator(f'.table[data-version="{version}"]:not([aria-busy="true"])').wait_for()

    def locator(self, selector, has_text=""):
        return Locator(self, selector, has_text)

    def button(self, name):
        return self.locator("button, a.button", name)

    @property
    def errors(self):
        return self.run("return watched.errors")

    @property
    def streamed(self):
        """The versions that have come by EventSource, as opposed to polling."""
        return self.run("return watched.streamed")


@dataclass(frozen=True)
class Locator:
    page: Page
    selector: str
    text: str
    index: int = 0

    def __str__(self):
        return f"{self.selector} {self.text}"

    @property
    def first(self):
        return self.nth(0)

    def nth(self, index):
        return replace(self, index=index)

    def count(self):
        return self.page.run(COUNT, self.selector, self.text)

    def wait_for(self, state="visible"):
        self.page.wait(lambda: (self.count() > self.index) == (state == "visible"), f"{self} to be {state}")

    def click(self):
        def clicked():
            if element := self._ready():
                element.click()
            return element

        self.page.wait(clicked, f"{self} to take a click")

    def double_tap(self, gap_ms):
        """Two clicks at one spot. Returns how far apart the page got them, which a busy machine stretches."""
        element = self.page.wait(self._ready, self)
        before = self.page.run("return watched.taps.length")
        taps = ActionChains(self.page.driver, duration=0).move_to_element(element)
        taps.click().pause(gap_ms / 1000).click().perform()
        self.page.wait(lambda: self.page.run("return watched.taps.length") == before + 2, "both taps")
        first, second = self.page.run("return watched.taps.slice(-2)")
        return second - first

    def _ready(self):
        return self.page.run(READY, self.selector, self.text, self.index)
