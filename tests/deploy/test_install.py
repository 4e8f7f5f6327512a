"""The server and the SDK, installed as users install them and run outside the checkout."""

import os
import re
import subprocess
import sys

import httpx
import pytest

from tests.rigs.served import Served
from tests.support.environment import ROOT, clean_environment, program, unavailable

pytestmark = pytest.mark.slow


def uv(*arguments):
    done = subprocess.run([program("uv"), *arguments], capture_output=True, text=True, cwd=ROOT.anchor)
    assert done.returncode == 0, done.stderr


def install(requirement, place, *options):
    uv("venv", "--python", sys.executable, place)
    uv("pip", "install", "--compile-bytecode", "--python", place, requirement, *options)
    return place / "bin"


def wheels(folder):
    # By way of the source distribution, as `uv build` and `python -m build` do.
    uv("build", "--project", ROOT, "--all-packages", "--python", sys.executable, "--out-dir", folder)
    return next(folder.glob("tatami-*.whl")), next(folder.glob("tatami_client-*.whl"))


def git_urls(folder):
    if not (ROOT / ".git").exists():
        unavailable("a git checkout")
    return f"git+{ROOT.as_uri()}", f"git+{ROOT.as_uri()}#subdirectory=sdk"


LOWEST = ["--resolution=lowest-direct", f"--requirements={ROOT / 'pyproject.toml'}", "--extra=training"]
IMPORT_EVERYTHING = """
import importlib, pkgutil, django
from config.local.management import stand_in_settings
stand_in_settings()
django.setup()
for package in ("api", "config", "events", "games"):
    for module in pkgutil.walk_packages(importlib.import_module(package).__path__, package + "."):
        importlib.import_module(module.name)
"""


@pytest.mark.parametrize(("source", "versions"), [(wheels, LOWEST), (git_urls, [])], ids=["lowest", "newest"])
def test_the_installed_server_serves_the_client_and_the_installed_example_bot(source, versions, tmp_path):
    server_package, sdk_package = source(tmp_path / "dist")
    server_bin = install(server_package, tmp_path / "server", *versions)
    bot_bin = install(sdk_package, tmp_path / "bot")
    if versions:
        settings = {**clean_environment(), "DJANGO_SETTINGS_MODULE": "config.settings"}
        subprocess.run([server_bin / "python", "-I", "-c", IMPORT_EVERYTHING], env=settings, check=True)
    assert subprocess.run([bot_bin / "python", "-I", "-c", "import django"], capture_output=True).returncode

    # A folder of the user's that shares a name with one of the server's packages must not matter.
    (tmp_path / "config").mkdir()
    (tmp_path / "config/__init__.py").write_text("raise SystemExit('the wrong config')")
    env = {**clean_environment(), "PATH": os.defpath, "PYTHONPATH": ""}
    with (
        Served(tmp_path, env, [str(server_bin / "tatami"), "serve"], cwd=tmp_path) as served,
        httpx.Client(base_url=served.url) as http,
    ):
        for page in ("/", "/docs"):
            assets = re.findall(
                r'(?:src|href)="(/[^"]+\.(?:js|css))"', http.get(page).raise_for_status().text
            )
            assert assets
            assert all(http.get(asset).status_code == 200 for asset in assets)
        assert "tatami_database_up 1" in http.get("/metrics").text
        assert http.get("/openapi.json").json()["paths"]
        assert http.get("/api/v1/matches?status=finished").json()["results"], "the demo matches are missing"

        token = http.post("/api/v1/accounts", json={}).json()["token"]
        bot = [
            bot_bin / "python",
            "-m",
            "tatami_client.bots.heuristic_bot",
            "--challenge",
            "ai:easy",
            "--matches",
            "1",
        ]
        subprocess.run(
            bot, env={**env, "TATAMI_URL": served.url, "TATAMI_TOKEN": token}, cwd=tmp_path, check=True
        )
        mine = http.get("/api/v1/matches?mine=true", headers={"Authorization": f"Bearer {token}"}).json()
        assert [match["status"] for match in mine["results"]] == ["finished"]
