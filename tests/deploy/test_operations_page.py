"""The operator's pages against the product."""

import re

import httpx

from tests.support.commands import succeeds
from tests.support.environment import ROOT
from tests.support.playing import Guest

NAMES = ("operations", "small-server", "proxies", "monitoring", "backups", "scaling")
PAGE = "".join((ROOT / f"docs/{name}.md").read_text() for name in NAMES)
SETTING = r"\bTATAMI_[A-Z_]+"


def test_it_names_every_setting_and_no_other():
    sources = [
        path for package in ("api", "config", "events", "games") for path in (ROOT / package).rglob("*.py")
    ]
    read = {
        name
        for path in [*sources, ROOT / "docker-compose.yml"]
        for name in re.findall(SETTING, path.read_text())
    }
    assert set(re.findall(SETTING, PAGE)) == read - {
        "TATAMI_SUPERVISOR",
        "TATAMI_TOKEN",
        "TATAMI_URL",
        "TATAMI_PRIVACY_TEXT",
    }


def test_its_commands_exist():
    named = {
        name.replace("-", "_")
        for name in re.findall(r"(?:^|`|bin/|migrate )tatami ([a-z][a-z-]+)", PAGE, re.MULTILINE)
    }
    assert named <= set(succeeds("--help").replace("-", "_").split())


def test_it_names_every_metric_and_no_other(server):
    Guest(server.url).play_a_round()
    served = re.findall(r"^# TYPE (tatami_\w+)", httpx.get(f"{server.url}/metrics").text, re.MULTILINE)
    assert set(re.findall(r"`(tatami_\w+)`", PAGE)) == {
        name for name in served if not name.endswith("_created")
    }
