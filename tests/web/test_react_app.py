"""The example app, with the packed SDK, from another origin."""

import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.support.javascript import run_in
from tests.web.people import PASSWORD, new_name


@pytest.fixture
def site(react_app, server):
    run_in(react_app, "npm", "run", "build")
    index = react_app / "index.html"
    index.write_text(index.read_text().replace("http://127.0.0.1:8000", server.url))
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=react_app)
    ) as files:
        threading.Thread(target=files.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{files.server_port}/"
        files.shutdown()


def test_a_visitor_signs_up_and_plays_through_a_reload_and_a_frozen_connection(open_window, site):
    window = open_window()
    window.expect_errors("status of 401")
    page = window.page
    page.clock.install()
    page.goto(site)
    window.button("Go on as a guest").click()
    page.get_by_role("link", name="Sign up").click()
    page.get_by_label("Name").fill(name := new_name())
    page.get_by_label("Password").fill(PASSWORD)
    window.button("Sign up").click()
    expect(page.get_by_role("main")).to_contain_text(
        re.compile(f"A program on your computer.*Pocket Tatami.*{name}")
    )
    window.button("Allow").click()
    window.button("New Strawberry Ninja").click()
    table = page.locator("section")

    def move(meanwhile=lambda: None):
        version = table.get_attribute("data-version")
        table.get_by_role("button").first.click()
        meanwhile()
        expect(table).not_to_have_attribute("data-version", version)

    move()
    assert re.fullmatch(rf"{site}#[\w-]+", page.url)

    # After the reload, the first poll that would wait for a move is never answered.
    frozen = []
    page.route(re.compile(r"/wait\?.*after=[1-9]"), lambda route: frozen.append(route), times=1)
    page.reload()
    move(lambda: page.clock.fast_forward(21_000))
    assert len(frozen) == 1

    while table.get_by_role("button").count():
        move()
    expect(table.get_by_role("heading")).to_contain_text("over")

    apps = window.go("/account").get_by_role("region", name="Apps")
    apps.get_by_role("button", name="Revoke").click()
    window.confirm("Revoke")
    expect(apps).to_have_count(0)
    page.goto(site)
    expect(page.get_by_role("alert")).to_contain_text("revoked")
