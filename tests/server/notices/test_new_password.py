"""A new password, however it is set, ends all that the old one could have set up."""

import pytest
from django.core.management import call_command

from server.notices.webhooks.models import Destination
from tests.support.accounts import PASSWORD, log_in, narrowed, new_bot, new_guest
from tests.support.client import Api
from tests.support.notices import deliver_all

NEW = "another long phrase"


class Intruder:
    def __init__(self, set_address, push_service):
        self.login = log_in("ada")
        self.token, self.bot = narrowed(self.login, "manage"), new_bot(self.login, "mole")
        set_address(self.login, "intruder@example.com", email_notices=True)
        push_service.add_device(self.token)
        for bot in (None, "mole"):
            self.login.post("/webhooks", {"url": "https://hooks.test/mine", "bot": bot})
        self.code = self.login.post("/me/recovery-code", {"current_password": PASSWORD})["code"]

    def ways_in(self):
        ways = {name for name in ("login", "token", "bot") if self._works(getattr(self, name))}
        ways |= set(Destination.objects.values_list("channel", flat=True))
        recovery = {"username": "ada", "code": self.code, "password": "taken over now"}
        return ways | ({"code"} if Api().send("POST", "/recoveries", recovery).status_code == 200 else set())

    def _works(self, client):
        return client.send("GET", "/me").status_code == 200


@pytest.fixture
def intruder(ada, set_address, push_service):
    return Intruder(set_address, push_service)


def test_changing_it_leaves_the_intruder_nothing(ada, intruder):
    shown = ada.call("PATCH", "/me", {"password": NEW, "current_password": PASSWORD})
    assert (shown["email"], shown["has_recovery_code"]) == (None, False)
    assert intruder.ways_in() == set()
    assert ada.get("/me")["username"] == "ada"


def test_so_does_a_kept_code(ada, intruder):
    code = ada.post("/me/recovery-code", {"current_password": PASSWORD})["code"]
    Api().post("/recoveries", {"username": "ada", "code": code, "password": NEW})
    assert intruder.ways_in() == set()


def test_so_does_the_operator(intruder):
    call_command("reset_password", "ada")
    assert intruder.ways_in() == set()


def test_a_mailed_code_keeps_only_the_address_that_it_came_to(ada, intruder, set_address, mail_server):
    set_address(ada)
    Api().post("/recovery-mails", {"email": "ada@example.com"})
    deliver_all()
    made = Api().post("/recoveries", {"username": "ada", "code": mail_server.code(), "password": NEW})
    assert (made["account"]["email"], made["account"]["email_verified"]) == ("ada@example.com", True)
    assert intruder.ways_in() == {"email", "code_mail"}


def test_a_routine_change_ends_only_logins(ada, intruder):
    ada.call("PATCH", "/me", {"password": NEW, "current_password": PASSWORD, "keep_tokens": True})
    assert intruder.ways_in() == {"token", "bot", "code", "standard", "web_push", "email", "code_mail"}


def test_a_guests_first_password_ends_nothing(db):
    guest = new_guest()
    token = narrowed(guest, "play")
    guest.call("PATCH", "/me", {"password": NEW})
    assert token.get("/me")["kind"] == "player"
