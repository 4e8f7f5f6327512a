import json
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.environment import program

pytestmark = pytest.mark.slow


def test_a_generated_client_compiles_narrows_by_game_and_plays(server, tmp_path):
    node, npm = program("node"), program("npm")
    shutil.copytree(Path(__file__).with_name("typescript"), tmp_path, dirs_exist_ok=True)

    def run(*command):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    run(npm, "ci", "--no-audit", "--no-fund", "--prefer-offline")
    generate = (
        "node_modules/.bin/openapi-typescript",
        f"{server.url}/openapi.json",
        "--default-non-nullable=false",
    )
    run(*generate, "-o", "tatami.d.ts")
    run("node_modules/.bin/tsc", "--strict", "--module", "nodenext", "--target", "es2022", "client.ts")
    script = (
        f"import('./client.js').then(c => c.play('{server.url}')).then(t => console.log(JSON.stringify(t)))"
    )
    assert json.loads(run(node, "-e", script)) == [
        "taira by strength, then version 3",
        "gap 0 of 12, then version 3",
    ]
