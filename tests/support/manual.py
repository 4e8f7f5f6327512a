"""Running the manual's examples as a reader would."""

import os
import re
import subprocess
import sys
from pathlib import Path

from tests.support.environment import ROOT

PAGES = ["README.md", "sdk/README.md", *sorted(f"docs/{page.name}" for page in (ROOT / "docs").glob("*.md"))]

_MEASURES = "It measures, and takes minutes or hours."
_NEEDS_DOCKER = "It needs Docker. tests/deploy/test_compose.py runs the same commands as plain processes."
_NEEDS_A_MACHINE = "It changes the whole machine, and needs a running systemd."

NOT_RUN = {
    ("README.md", "scripts/serve"): "It starts a server for good, and these very tests.",
    ("docs/ai.md", ""): "It trains for many minutes, and replaces the shipped weights.",
    ("docs/architecture.md", "flowchart"): "It is a picture.",
    ("docs/bot-tools.md", "MaskablePPO"): "It trains for minutes, and needs PyTorch.",
    ("docs/cluster.md", "benchmarks/chaos"): f"{_MEASURES} tests/deploy/test_chaos.py makes a short run.",
    ("docs/cluster.md", "apt-get"): _NEEDS_A_MACHINE,
    ("docs/cluster.md", "systemctl"): _NEEDS_A_MACHINE,
    ("docs/cluster.md", "> secrets"): "It only makes random values. The chaos runs' cluster has its own.",
    ("docs/cluster.md", "pooler.example.com"): "It shows settings.",
    ("docs/hosting.md", "docker compose"): _NEEDS_DOCKER,
    ("docs/hosting.md", "sudo -u"): _NEEDS_A_MACHINE,
    ("docs/hosting.md", "systemctl"): _NEEDS_A_MACHINE,
    ("docs/measurements.md", ""): _MEASURES,
    ("docs/strawberry-ninja.md", " 0  1  2  3"): "It is a picture.",
}
"""By page and by some text that they hold, the blocks that no test runs, with the reason."""


def text(page, heading=None):
    """The page, or only what stands under one heading, its subsections included."""
    whole = (ROOT / page).read_text()
    if heading is None:
        return whole
    [start] = re.finditer(rf"^(#+) {re.escape(heading)}\n", whole, re.MULTILINE)
    return re.split(rf"^#{{2,{len(start[1])}}} ", whole[start.end() :], flags=re.MULTILINE)[0]


def fenced(markdown):
    """The language and the code of each block."""
    return re.findall(r"^```(\w*)\n(.*?)^```$", markdown, re.DOTALL | re.MULTILINE)


def is_run(page, code):
    return not any(page == where and words in code for where, words in NOT_RUN)


def blocks(page, language, *headings):
    """The code in that language on a page, or under some of its headings.

    Write every argument out, and use every block: that is how tests/test_manual.py knows them run.
    """
    markdown = "".join(text(page, heading) for heading in headings) if headings else text(page)
    return [code for kind, code in fenced(markdown) if kind == language and is_run(page, code)]


def paste(command, folder, env):
    path = os.pathsep.join([str(Path(sys.executable).parent), env["PATH"]])
    return subprocess.run(command, cwd=folder, env=env | {"PATH": path}, capture_output=True, text=True)
