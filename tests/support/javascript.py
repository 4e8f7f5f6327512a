"""The JavaScript SDK, packed and installed into the example app as its manual says."""

import shutil

import pytest

from tests.support.environment import ROOT, clean_environment, program
from tests.support.manual import blocks, paste

QUIET_NPM = {"npm_config_audit": "false", "npm_config_fund": "false", "npm_config_prefer_offline": "true"}


def run_in(folder, *command, **env):
    done = paste(list(map(str, command)), folder, clean_environment() | QUIET_NPM | env)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="session")
def react_app(tmp_path_factory):
    """The app's folder, in a copy of what it needs of the checkout."""
    program("node"), program("npm")
    copy = tmp_path_factory.mktemp("checkout")
    made = shutil.ignore_patterns("node_modules", "package-lock.json", "*.tgz", "dist", "images")
    for folder in ("docs", "sdk/js", "examples/react-app"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=made)
    run_in(copy, "bash", "-ec", *blocks("docs/sdk.md", "sh", "JavaScript"))
    return copy / "examples/react-app"
