import re

from api.http import throttling
from games.accounts import passwords, quotas
from games.accounts.rates import Policy
from tests.support.environment import ROOT


def table(heading, numbers):
    section = (ROOT / "docs/limits.md").read_text().split(f"## {heading}\n")[1].split("\n## ")[0]
    rows = re.findall(r"^\| `(\w+)` " + r"\| ([\d,]+) " * numbers, section, re.MULTILINE)
    return {(name, *(int(figure.replace(",", "")) for figure in figures)) for name, *figures in rows}


def test_the_docs_list_every_rate_limit():
    policies = {each for each in vars(throttling).values() if isinstance(each, Policy)}
    policies = policies.union(*throttling.PER_ACCOUNT.values(), *throttling.PER_ADDRESS.values())
    assert table("Rate limits", 2) == policies | {passwords.GUESSES, passwords.GUESSES_FROM_ANYWHERE}


def test_the_docs_list_every_quota():
    assert table("Quotas", 1) == {(name, quota.most) for name, quota in quotas.QUOTAS.items()}
