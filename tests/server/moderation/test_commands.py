from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.support.accounts import cheap_passwords, log_in, new_bot  # noqa: F401
from tests.support.commands import succeeds
from tests.support.ladder import finish
from tests.support.live import Remote
from tests.support.manual import blocks


def run(*arguments):
    output = StringIO()
    call_command(*arguments, stdout=output, stderr=StringIO())
    return output.getvalue().strip()


def test_each_command_takes_an_id_or_a_former_name_and_is_logged(ada, ben, settings):
    settings.TATAMI_SIGN_UP = "closed"
    mona = log_in("mona", run("create_account", " mona").removeprefix("New password: "))
    assert run("moderator", mona.id) == run("moderator") == "Moderators: mona"
    ada.call("PATCH", "/me", {"username": "innocent"})
    finish(ada.id, ben.id)
    run("abort_match", ada.create()["id"])
    assert run("void_results", "ada") == "Matches voided: 1. Players repaid: 1."
    assert run("ban", "ada", "--reason", "Cheating.") == "Suspended: innocent"
    assert run("ban", ada.id, "--lift") == "Restored: innocent"
    assert log_in("innocent", run("reset_password", "@ada").removeprefix("New password: ")).id == ada.id

    log = mona.all("/moderation/actions")[::-1]
    types = ["create_account", "appoint", "abort_match", "void_results", "ban", "lift_ban", "reset_password"]
    assert [(each["type"], each["moderator"]) for each in log] == [(type, None) for type in types]
    assert log[4]["reason"] == "Cheating."
    assert run("moderator", "mona", "--remove") == "Moderators: none"
    assert mona.refused("GET", "/moderation/actions")["code"] == "forbidden"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("create_account", "ADA"), "is taken"),
        (("create_account", "a b"), "2 to 32"),
        (("moderator", "robo"), "robo is a bot"),
        (("moderator", "--remove"), "neither a name nor an id"),
        (("void_results", "zed"), "No account is named"),
        (("ban", "ada", "--reason", "\udc80"), "lone surrogate"),
    ],
)
def test_a_refusal_names_its_cause(ada, arguments, cause):
    new_bot(ada, "robo")
    with pytest.raises(CommandError, match=cause):
        run(*arguments)


def test_the_manuals_commands_make_a_moderator_on_a_real_server(server):
    [block] = blocks("docs/hosting.md", "sh", "Who gets in")
    printed = [succeeds(*line.split()[1:], env=server.env) for line in block.splitlines()]
    mona = Remote(server.url, sign_up=False)
    mona.token = mona.post("/login", {"username": "mona", "password": printed[0].split()[-1]})["token"]
    assert mona.get("/moderation/actions")["results"][0]["type"] == "appoint"


def test_the_operator_lists_and_closes_reports(ada, mod):
    report = ada.post("/reports", {"username": "mona", "reason": "abuse", "text": "Rude.\nTwice."})
    head, text = run("reports").splitlines()
    assert (head.split()[::3], text) == ([report["id"], "mona"], "  text: 'Rude.\\nTwice.'")
    run("reports", "--close", report["id"])
    assert run("reports") == "No report is waiting."
