"""Every screen fits its window and passes axe-core. test_controls.py does the same for each phase."""

import pytest
from playwright.sync_api import expect

from tests.web.people import Person, recordings, shortest
from tests.web.window import DESKTOP, PHONE


@pytest.fixture(scope="module")
def scene(server):
    with Person(server.api, named=True) as person:
        ended = [
            person.replay(shortest(game), visibility="public") for game in ("ninjato", "strawberry-ninja")
        ]
        waiting = person.create("ninjato", ["me", "link", "ai:easy"])
        yield person, ended, waiting


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["light desktop", "dark phone"])
def test_every_screen(open_window, scene, screen):
    person, ended, waiting = scene
    window = open_window(person, screen=screen)
    routes = {
        "/": "Your matches",
        "/new": "Start the match",
        "/matches": "Open an export",
        "/queue": "Find a match",
        "/account": "this browser",
        "/login": "New here?",
        f"/matches/{waiting['id']}": "Invitation link",
        f"/matches/{ended[0]['id']}?at=90": "Honor over time",
    }
    for route, landmark in routes.items():
        window.go(route).get_by_text(landmark).wait_for()
        window.check_screen()

    window.page.get_by_role("button", name="see all holdings").first.click()
    window.check_screen()
    for match in ended:
        window.show(match)
        window.check_screen()
        window.button("Rules").click()
        window.check_screen()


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
