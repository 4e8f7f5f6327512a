"""The README and the manual, held against the product."""

import json
import re
import sys

import pytest

from tests.support.commands import succeeds
from tests.support.environment import ROOT, clean_environment, program
from tests.support.pasting import paste

PAGES = [ROOT / "README.md", ROOT / "sdk/README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.DOTALL | re.MULTILINE)


def test_the_examples_work_as_pasted_one_after_another(start_stack, tmp_path):
    program("curl")
    server = start_stack(parts=["web"])
    succeeds("seed", env=server.env)
    (tmp_path / "manage.py").symlink_to(ROOT / "manage.py")
    [first] = (block for block in blocks("README.md", "sh") if "curl" in block)
    records = blocks("docs/records.md", "sh")
    script = "echo\n".join(
        [first.replace("http://127.0.0.1:8000", server.url), *blocks("docs/api.md", "sh"), *records]
    )
    done = paste(["bash", "-ec", script], tmp_path, clean_environment())
    assert done.returncode == 0, done.stderr
    assert '"code":' not in done.stdout
    moved = json.loads(done.stdout.splitlines()[0])
    assert (moved["version"], moved["state"]["phase"]) == (3, "dojo")
    for shown in ('"invite":"', '"hints":[{', "match.json: verified", "The match is over", '"origin":"fork"'):
        assert shown in done.stdout
    counted = paste(
        [sys.executable, "-c", *blocks("docs/records.md", "python")], tmp_path, clean_environment()
    )
    assert "visit_dojo" in counted.stdout, counted.stderr


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text()
    assert [page.name for page in PAGES[2:] if f"(docs/{page.name})" not in readme] == []
