"""A real Chromium, pointed at the real server. Any console error fails the test that caused it."""

import os
from contextlib import ExitStack

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.support.environment import find_program, unavailable
from tests.web.people import Person
from tests.web.window import PATIENCE_MS, Window

FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-gpu"]
# The first three lines keep Playwright's own choices, which this flag replaces. The rest save
# a third of each window's processor time, spent on spare processes and on a toolbar that nobody sees.
UNWANTED_FEATURES = (
    "AvoidUnnecessaryBeforeUnloadCheckSync,AvoidCorsURLLoaderRestartOnRedirect,DestroyProfileOnBrowserClose",
    "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,PaintHolding,ThirdPartyStoragePartitioning",
    "MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,PreconnectToSearch,LensOverlay,AimEnabled",
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,WebUIReloadButton",
    "PreloadTopChromeWebUI,SpareRendererForSitePerProcess",
)
FLAGS.append(f"--disable-features={','.join(UNWANTED_FEATURES)}")


# Playwright keeps an event loop running in this thread, under which Django refuses to query.
# So it must have stopped by the time another folder's tests begin.
@pytest.fixture(scope="module")
def browser():
    path = os.environ.get("TATAMI_CHROMIUM") or find_program("chromium", "chromium-browser", "google-chrome")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        try:
            chromium = playwright.chromium.launch(executable_path=path, args=FLAGS)
        except Error as error:
            unavailable(f"Chromium (try `playwright install chromium`): {error.message.splitlines()[0]}")
        yield chromium
        chromium.close()


@pytest.fixture
def open_window(server, browser):
    """`open_window(person, screen=PHONE)` is a browser profile of its own, logged in as `person` if given."""
    windows = []

    def open_one(person=None, url=server.url, **settings):
        windows.append(Window(browser, url, person, **settings))
        return windows[-1]

    yield open_one
    errors = [error for window in windows for error in window.unexpected_errors()]
    for window in windows:
        window.context.close()
    assert errors == []


@pytest.fixture(scope="module")
def _kept_window(server, browser):
    kept = Window(browser, server.url)
    kept.go_nowhere()
    yield kept
    kept.context.close()


@pytest.fixture
def window(_kept_window):
    """A visitor's desktop window that the module's tests take turns at, since loading the client is slow.

    A test that needs a fresh profile, sets the page's clock or cuts its network uses `open_window`.
    """
    yield _kept_window
    assert _kept_window.reset() == []


@pytest.fixture
def new_person(server):
    with ExitStack() as clients:
        yield lambda **kind: clients.enter_context(Person(server.api, **kind))


@pytest.fixture
def guest(new_person):
    return new_person()
