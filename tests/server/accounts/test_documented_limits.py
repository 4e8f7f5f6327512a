import re

from api.http import throttling
from api.resources import operations
from server.accounts import passwords, quotas
from server.accounts.rates import Policy
from server.notices import preferences, recovery
from tests.support.manual import blocks, text


def table(heading, numbers):
    section = text("docs/limits.md", heading)
    rows = re.findall(r"^\| `(\w+)` " + r"\| ([\d,]+) " * numbers, section, re.MULTILINE)
    return {(name, *(int(figure.replace(",", "")) for figure in figures)) for name, *figures in rows}


def test_the_docs_list_every_rate_limit():
    policies = {each for each in vars(throttling).values() if isinstance(each, Policy)}
    policies = policies.union(*([*each.per_account, *each.per_address] for _, _, each in operations()))
    policies |= {
        preferences.VERIFICATION_MAILS,
        preferences.VERIFICATION_MAILS_TO,
        recovery.RECOVERY_MAILS_TO,
    }
    assert table("Rate limits", 2) == policies | {passwords.GUESSES, passwords.GUESSES_FROM_ANYWHERE}


def test_the_docs_list_every_quota():
    assert table("Quotas", 1) == {(name, quota.most) for name, quota in quotas.QUOTAS.items()}


def test_the_docs_show_the_headers_that_are_sent(ada):
    answer = ada.send("GET", "/me")
    [shown] = blocks("docs/limits.md", "http")
    sent = "".join(f"{name}: {answer[name]}\n" for name in ("RateLimit-Policy", "RateLimit"))
    assert re.sub(r";r=\d+;t=\d+", "", sent) == re.sub(r";r=\d+;t=\d+", "", shown)
