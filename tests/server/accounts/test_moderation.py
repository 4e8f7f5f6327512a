from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from server.accounts import tokens
from server.accounts.models import Token
from tests.support.accounts import (
    PASSWORD,
    cheap_passwords,  # noqa: F401
    log_in,
    narrowed,
    new_bot,
    register,
)
from tests.support.client import Api


def run(*arguments):
    output = StringIO()
    call_command(*arguments, stdout=output)
    return output.getvalue().strip()


def test_a_ban_shuts_out_a_person_and_their_bots_until_it_is_lifted(ben):
    ada = register("ada")
    robo = new_bot(ada, "robo")
    assert run("ban", "ADA") == "Suspended: ada, robo"
    assert {each.refused("GET", "/me")["code"] for each in (ada, robo)} == {"account_suspended"}
    login = {"username": "ada", "password": PASSWORD}
    assert Api().refused("POST", "/login", login)["code"] == "account_suspended"
    assert tokens.still_valid([token.id for token in Token.objects.exclude(account_id=ben.id)]) == set()
    assert ben.get("/me")
    with pytest.raises(CommandError, match="Its owner, ada, is suspended"):
        run("ban", "robo", "--lift")
    assert run("ban", "ada", "--lift") == "Restored: ada, robo"
    assert [each.get("/me")["username"] for each in (ada, robo)] == ["ada", "robo"]


def test_a_bot_may_be_banned_alone_and_a_new_token_does_not_help(ada):
    new_bot(ada, "robo")
    run("ban", "robo")
    assert Api(ada.post("/bots/robo/token")["token"]).refused("GET", "/me")["code"] == "account_suspended"


def test_a_reset_makes_up_a_password_and_revokes_every_token(db):
    ada = register("ada")
    program = narrowed(ada, "manage")
    password = run("reset_password", "ada").removeprefix("New password: ")
    assert {each.refused("GET", "/me")["code"] for each in (ada, program)} == {"unauthenticated"}
    assert Api().send("POST", "/login", {"username": "ada", "password": PASSWORD}).status_code == 401
    assert log_in("ada", password).id == ada.id


def test_a_reset_can_read_the_password(ada, monkeypatch):
    monkeypatch.setattr("sys.stdin", StringIO("short\n a longer one \r\n"))
    with pytest.raises(CommandError, match="8 to 256"):
        run("reset_password", "ada", "--stdin")
    assert run("reset_password", "ada", "--stdin") == "The password is set."
    assert log_in("ada", " a longer one ").id == ada.id


@pytest.mark.parametrize("command", ["ban", "reset_password"])
def test_an_unknown_name_is_reported(db, command):
    with pytest.raises(CommandError, match="No account is named 'nobody'"):
        run(command, "nobody")


def test_a_bot_gets_no_password(ada):
    new_bot(ada, "robo")
    with pytest.raises(CommandError, match="robo is a bot"):
        run("reset_password", "robo")
