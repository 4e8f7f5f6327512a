"""Running the manual's examples as a reader would."""

import os
import re
import subprocess
import sys
from pathlib import Path

from tests.support.environment import ROOT

PAGES = ["README.md", "sdk/README.md", *sorted(f"docs/{page.name}" for page in (ROOT / "docs").glob("*.md"))]

_MEASURES = "It measures, and takes minutes or hours."
_INSTALLS = "It would change the tests' own environment. tests/deploy/test_install.py installs elsewhere."
_NEEDS_DOCKER = "It needs Docker. tests/deploy/test_compose.py runs the same commands as plain processes."
_NEEDS_A_MACHINE = "It changes the whole machine, and needs a running systemd."

NOT_RUN = {
    ("README.md", "scripts/serve"): "It starts a server for good, and these very tests.",
    ("docs/agents.md", "pip install"): _INSTALLS,
    ("docs/ai.md", ""): _MEASURES,
    ("docs/architecture.md", "flowchart"): "It is a picture.",
    ("docs/backups.md", "docker compose"): _NEEDS_DOCKER,
    ("docs/measurements.md", ""): _MEASURES,
    ("docs/cluster.md", "benchmarks/chaos"): f"{_MEASURES} tests/deploy/test_chaos.py makes a short run.",
    ("docs/operations.md", "scripts/serve ["): "It lists flags.",
    ("docs/operations.md", "python3 -m venv ~"): "It installs into the home folder, and serves for good.",
    ("docs/operations.md", "docker compose"): _NEEDS_DOCKER,
    ("docs/review.md", "python -m benchmarks"): _MEASURES,
    ("docs/small-server.md", "systemctl"): _NEEDS_A_MACHINE,
    ("docs/small-server.md", "sudo -u"): _NEEDS_A_MACHINE,
    ("docs/strawberry-ninja.md", " 0  1  2  3"): "It is a picture.",
    ("docs/tables.md", "pip install"): _INSTALLS,
    ("docs/training.md", "pip install"): _INSTALLS,
}
"""By page and by some text that they hold, the blocks that no test runs, with the reason."""


def text(page):
    return (ROOT / page).read_text()


def fenced(markdown):
    """The language and the code of each block."""
    return re.findall(r"^```(\w*)\n(.*?)^```$", markdown, re.DOTALL | re.MULTILINE)


def is_run(page, code):
    return not any(page == where and words in code for where, words in NOT_RUN)


def blocks(page, language):
    """Write both arguments out, and use every block: that is how tests/test_manual.py knows them run."""
    return [code for kind, code in fenced(text(page)) if kind == language and is_run(page, code)]


def paste(command, folder, env):
    path = os.pathsep.join([str(Path(sys.executable).parent), env["PATH"]])
    return subprocess.run(command, cwd=folder, env=env | {"PATH": path}, capture_output=True, text=True)
