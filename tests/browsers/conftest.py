"""Each test runs in Firefox and in WebKit, against the real server. Any error in the page fails it."""

from contextlib import ExitStack

import pytest

from tests.browsers import launching
from tests.browsers.page import Page
from tests.web.people import Person


@pytest.fixture(scope="module", params=[launching.firefox, launching.webkit], ids=["firefox", "webkit"])
def browser(request, server, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    with request.param(home) as driver:
        yield Page(driver, server.url, home / launching.DOWNLOADS)


@pytest.fixture
def page(browser):
    yield browser
    errors = browser.errors
    browser.close()
    assert errors == []


@pytest.fixture
def new_person(server):
    with ExitStack() as clients:
        yield lambda: clients.enter_context(Person(server.api))
