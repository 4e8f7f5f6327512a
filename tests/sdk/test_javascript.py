"""The packed JavaScript SDK, in Node and against a real server."""

import gzip
import re
import shutil
from pathlib import Path

import pytest

from tests.support.javascript import run_in
from tests.support.manual import blocks

pytestmark = pytest.mark.slow

SCRIPTS = Path(__file__).with_name("js")
SCENES = re.findall(r"^  async (\w+)\(\) \{", (SCRIPTS / "scenes.mjs").read_text(), re.MULTILINE)
EXAMPLES = blocks("docs/sdk.md", "js")


@pytest.fixture(scope="module")
def project(react_app):
    shutil.copytree(SCRIPTS, react_app, dirs_exist_ok=True)
    for number, code in enumerate(EXAMPLES):
        (react_app / f"example{number}.mjs").write_text(code)
    return react_app


@pytest.mark.parametrize("scene", SCENES)
def test_scene(project, server, scene):
    run_in(project, "node", "scenes.mjs", scene, TATAMI_URL=server.url)


@pytest.mark.parametrize("number", range(len(EXAMPLES)))
def test_the_manuals_examples_play_a_match(project, bot, number):
    said = run_in(project, "node", f"example{number}.mjs", TATAMI_URL=bot.url, TATAMI_TOKEN=bot.token)
    assert said == "finished\n"


def test_the_examples_pass_strict_typescript_and_types_narrow_by_game(project):
    flags = [
        "--strict",
        "--noEmit",
        "--checkJs",
        "--module",
        "nodenext",
        "--target",
        "es2022",
        "--jsx",
        "react-jsx",
        "--skipLibCheck",
    ]
    examples = [f"example{number}.mjs" for number in range(len(EXAMPLES))]
    run_in(project, "../../sdk/js/node_modules/.bin/tsc", *flags, "app.tsx", "narrowing.ts", *examples)


def test_all_of_it_but_its_two_libraries_is_under_15_kb_gzipped(project):
    flags = ["--bundle", "--minify", "--format=esm", "--external:oauth4webapi", "--external:eventsource"]
    bundle = run_in(project, "node_modules/.bin/esbuild", "tatami-client", *flags)
    assert 1000 < len(gzip.compress(bundle.encode())) < 15_000
