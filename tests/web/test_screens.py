"""Every screen can be read and touched at every size, and passes axe-core.

With `SCREENSHOTS=FOLDER`, a picture of each is saved there too.
"""

import pytest
from playwright.sync_api import expect

from tests.web.inspection import inspect_each
from tests.web.people import recordings
from tests.web.screens import WALKS, long_name


@pytest.mark.parametrize("walk", WALKS)
def test_every_screen(server, open_window, new_person, walk):
    host, rival = (long_name(new_person(named=True), name) for name in ("Maximiliane", "Bartholomew"))
    window = open_window(host)
    inspect_each(window, walk(window, host, rival, server), walk.__name__)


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
