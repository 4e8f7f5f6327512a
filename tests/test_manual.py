"""The README and the manual, held against the product."""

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
    assert "visit_dojo" in (tmp_path / "ninjato.jsonl").read_text()


def test_the_examples_of_accounts_and_webhooks_work_as_pasted(start_stack, tmp_path):
    program("curl"), program("jq")
    server = start_stack({"TATAMI_WEBHOOKS_ALLOW_PRIVATE": "1"}, ["web"])
    script = "echo\n".join([*blocks("docs/accounts.md", "sh"), *blocks("docs/webhooks.md", "sh")])
    script = script.replace("http://127.0.0.1:8000", server.url).replace("https://example.com", server.url)
    done = paste(["bash", "-ec", script], tmp_path, clean_environment())
    me, token, bot, webhook = map(json.loads, done.stdout.splitlines())
    assert (me["username"], token["scopes"], bot["account"]["kind"]) == ("ada", ["read"], "bot")
    assert (webhook["account_id"], webhook["events"]) == (bot["account"]["id"], ["your_turn"])


def test_every_example_is_run_by_a_test_or_has_its_reason():
    tests = "".join(path.read_text() for path in (ROOT / "tests").rglob("*.py"))
    run = set(re.findall(r'blocks\("([^"]+)", "(\w+)"\)', tests))
    every = [(page, language, code) for page in PAGES for language, code in fenced(text(page))]
    assert {(page, language) for page, language, code in every if is_run(page, code)} == run
    for page, words in NOT_RUN:
        assert any(page == where and words in code for where, _, code in every), (page, words)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", text(page)):
        target = (ROOT / page).parent / path if path else ROOT / page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    assert [page for page in PAGES if page.startswith("docs/") and f"({page})" not in text("README.md")] == []


def test_the_architecture_names_every_package_and_only_paths_that_exist():
    page = text("docs/architecture.md")
    named = set(re.findall(r"`((?:api|config|events|games|server|tests)/[\w./]*)`", page))
    assert [path for path in named if not (ROOT / path).exists()] == []
    packages = {f"games/{path.parent.name}/" for path in ROOT.glob("games/*/__init__.py")}
    assert packages | {f"games/{path.name}" for path in ROOT.glob("games/[a-z]*.py")} <= named
    apps = re.findall(r"^\| `(\w+)` \|", page.partition("### The apps")[2].partition("###")[0], re.MULTILINE)
    assert set(apps) == {path.parent.name for path in ROOT.glob("server/*/__init__.py")}
