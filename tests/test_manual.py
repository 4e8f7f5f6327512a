"""The README and the manual, held against the product."""

import ast
import json
import re

import pytest

from tests.support.commands import succeeds
from tests.support.environment import ROOT, clean_environment, program
from tests.support.manual import NOT_RUN, PAGES, blocks, fenced, is_run, paste, text


def test_the_examples_work_as_pasted_one_after_another(start_stack, tmp_path):
    program("curl")
    server = start_stack(parts=["web"])
    succeeds("seed", env=server.env)
    (tmp_path / "manage.py").symlink_to(ROOT / "manage.py")
    [first] = blocks("README.md", "sh")
    records = blocks("docs/analysis.md", "sh", "Export, verify, replay", "Many matches")
    script = "echo\n".join(
        [
            first.replace("http://127.0.0.1:8000", server.url),
            *blocks("docs/api.md", "sh", "Matches"),
            *records,
        ]
    )
    done = paste(["bash", "-ec", script], tmp_path, clean_environment())
    assert done.returncode == 0, done.stderr
    assert '"code":' not in done.stdout
    moved = json.loads(done.stdout.splitlines()[0])
    assert (moved["version"], moved["state"]["phase"]) == (3, "dojo")
    for shown in ('"invite":"', '"hints":[{', "match.json: verified", "The match is over", '"origin":"fork"'):
        assert shown in done.stdout
    assert "visit_dojo" in (tmp_path / "ninjato.jsonl").read_text()


def test_the_example_of_a_webhook_works_as_pasted(start_stack, tmp_path):
    program("curl"), program("jq")
    server = start_stack({"TATAMI_WEBHOOKS_ALLOW_PRIVATE": "1"}, ["web"])
    [script] = blocks("docs/clients.md", "sh", "Waking a program with a webhook")
    script = script.replace("http://127.0.0.1:8000", server.url).replace("https://example.com", server.url)
    done = paste(["bash", "-ec", script], tmp_path, clean_environment())
    bot, webhook = json.loads(f"[{done.stdout.replace('}{', '},{')}]")
    assert (webhook["account_id"], webhook["events"]) == (bot["account"]["id"], ["your_turn"])


def test_every_example_is_run_by_a_test_or_has_its_reason():
    tests = "".join(path.read_text() for path in (ROOT / "tests").rglob("*.py"))
    calls = re.findall(r'\bblocks\(((?:\s*"[^"]+",?)+)\s*\)', tests)
    run = {(call[0], code) for call in map(ast.literal_eval, calls) for code in blocks(*call)}
    assert [call for call in calls if not blocks(*ast.literal_eval(call))] == []
    every = [(page, code) for page in PAGES for _, code in fenced(text(page))]
    assert {(page, code) for page, code in every if is_run(page, code)} == run
    for page, words in NOT_RUN:
        assert any(page == where and words in code for where, code in every), (page, words)


def anchors(page):
    prose = re.sub(r"^```.*?^```$", "", page.read_text(), flags=re.DOTALL | re.MULTILINE)
    headings = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, "CHANGELOG.md", "sdk/js/README.md"])
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r'(?:\]\(|<img src=")(?!https?:)([^)"#\s]*)#?([^)"\s]*)', text(page)):
        target = (ROOT / page).parent / path if path else ROOT / page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_every_page_that_the_source_names_exists():
    folders = "api benchmarks config deploy events examples games scripts sdk seeds server tests web .ci"
    files = [*ROOT.iterdir(), *(path for folder in folders.split() for path in (ROOT / folder).rglob("*"))]
    named = {
        (page, anchor, str(file.relative_to(ROOT)))
        for file in files
        if file.is_file() and not {"node_modules", "__pycache__"} & set(file.parts)
        for page, anchor in re.findall(r"\b(docs/[\w-]+\.md)#?([\w-]*)", file.read_text(errors="ignore"))
    }
    assert ("docs/operations.md", "", "config/env.py") in named
    for page, anchor, file in named:
        assert page in PAGES, file
        assert not anchor or anchor in anchors(ROOT / page), file


def test_the_readme_lists_every_page():
    assert [page for page in PAGES if page.startswith("docs/") and f"({page})" not in text("README.md")] == []


def test_the_contributors_pages_name_every_package_and_only_paths_that_exist():
    page = text("docs/architecture.md") + text("docs/contributing.md")
    named = set(re.findall(r"`((?:api|config|events|games|server|tests)/[\w./]*)`", page))
    tops = (ROOT, ROOT / "web/static")
    assert [path for path in named if not any((top / path).exists() for top in tops)] == []
    packages = {f"games/{path.parent.name}/" for path in ROOT.glob("games/*/__init__.py")}
    assert packages | {f"games/{path.name}" for path in ROOT.glob("games/[a-z]*.py")} <= named
    apps = re.findall(r"^\| `(\w+)` \|", text("docs/contributing.md", "The apps"), re.MULTILINE)
    assert set(apps) == {path.parent.name for path in ROOT.glob("server/*/__init__.py")}
