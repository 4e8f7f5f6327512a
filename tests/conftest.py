"""Sets Django up for the tests. Postgres starts only when a test asks for a database."""

import os
import signal
import time

import django
import pytest

from tests.support.environment import isolate

isolate()
os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
django.setup()
import config.celery  # noqa: E402, F401
from events import clock, followers  # noqa: E402

# In this process the server goes by the host's clock, which `time_machine` moves.
clock.timestamp = lambda: time.time()
# No sweeper runs here, so a read does all the followers' work, which takes long on a busy machine.
followers.CATCH_UP_SECONDS = 12

pytest_plugins = [
    "tests.support.database",
    "tests.support.stack",
    "tests.support.fixtures",
    "tests.support.javascript",
]

# Unwind as Ctrl-C does, so that fixtures stop the servers they started.
signal.signal(signal.SIGTERM, signal.default_int_handler)
# A shell's background job starts with Ctrl-C ignored, and so would the programs that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


SLOW_FIXTURES = {"browser", "server", "start_stack"}
# Chaos, outages, installs, generated clients, other browsers, and in Chromium all but whole matches.
ONLY_WITH_ALL = (
    "tests/browsers/",
    "tests/contract/generated/",
    "tests/contract/test_typescript.py",
    "tests/deploy/",
    "tests/web/",
)
ALWAYS = "tests/web/test_whole_matches.py"


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out browsers and running servers too")
    parser.addoption(
        "--all", action="store_true", help="add chaos, installs, generated clients and more browsers"
    )


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """Tests that are named on the command line run without `--all`."""
    named = config.args_source == pytest.Config.ArgsSource.ARGS

    def is_left_out(item):
        if config.getoption("quick"):
            return item.get_closest_marker("slow") or SLOW_FIXTURES.intersection(item.fixturenames)
        only_with_all = item.nodeid.startswith(ONLY_WITH_ALL) and not item.nodeid.startswith(ALWAYS)
        return not (named or config.getoption("all")) and only_with_all

    config.hook.pytest_deselected(items=[item for item in items if is_left_out(item)])
    items[:] = [item for item in items if not is_left_out(item)]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _unskipped((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _unskipped((yield))


def _unskipped(report):
    """In CI, a test that is skipped has failed."""
    if report.skipped and not hasattr(report, "wasxfail") and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"CI skips nothing. {report.longrepr[2]}"
    return report
