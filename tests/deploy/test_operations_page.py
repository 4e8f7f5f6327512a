"""The operator's pages against the product."""

import json
import re

import httpx
import pytest

from config.env import Env
from tests.support.commands import succeeds
from tests.support.environment import ROOT, clean_environment
from tests.support.manual import blocks, paste, text
from tests.support.playing import Guest
from tests.support.stack import wait_until

NAMES = ("hosting", "operations", "cluster")
PAGE = "".join(text(f"docs/{name}.md") for name in NAMES)
SETTING = r"\bTATAMI_[A-Z_]+"


def test_it_names_every_setting_and_no_other():
    read = {
        f"TATAMI_{name.upper()}" for name, field in Env.model_fields.items() if not field.validation_alias
    }
    compose = re.findall(SETTING, (ROOT / "docker-compose.yml").read_text())
    assert set(re.findall(SETTING, PAGE)) == {*read, *compose}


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


def test_its_log_line_has_what_a_real_one_has(server):
    shown = json.loads(*blocks("docs/operations.md", "json"))
    request_id = httpx.get(f"{server.api}/games").headers["X-Request-ID"]
    [line] = wait_until(lambda: [line for line in server.log("web").splitlines() if request_id in line])
    varying = dict.fromkeys(("time", "pid", "request_id", "ms"))
    assert (list(json.loads(line)), json.loads(line) | varying) == (list(shown), shown | varying)


@pytest.mark.slow
def test_its_backups_are_made_and_restored(tmp_path):
    env = clean_environment() | {"TATAMI_DATA": str(tmp_path / "data")}
    succeeds("migrate", env=env)
    (tmp_path / "FOLDER").mkdir()
    done = paste(["bash", "-ec", "".join(blocks("docs/hosting.md", "sh", "Backups"))], tmp_path, env)
    assert (done.returncode, "Restored." in done.stdout) == (0, True), done.stderr
    assert len(list((tmp_path / "FOLDER").iterdir())) == 1
