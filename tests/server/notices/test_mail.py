import re

import pytest

from server import signals
from server.accounts.models import Account
from server.notices import outbox
from server.notices.models import Code, Preferences
from server.notices.webhooks.models import Delivery, Destination
from tests.support import gateway
from tests.support.accounts import PASSWORD, narrowed, new_guest, register
from tests.support.notices import SITE, deliver_all


def change(address):
    return "PATCH", "/me", {"email": address, "current_password": PASSWORD}


@pytest.fixture
def greet(ada, clock):
    def greet_and_wait(seconds=600):
        outbox.notify([ada.id], "message", "Hello.", "/#/")
        clock.shift(seconds)
        deliver_all()

    return greet_and_wait


def test_an_address_is_used_only_once_it_is_verified(ada, mail_server, greet):
    body = {"email": " Ada@Example.COM ", "email_notices": True, "current_password": PASSWORD}
    shown = ada.call("PATCH", "/me", body, headers={"Host": "evil.test"})
    assert (shown["email"], shown["email_verified"]) == ("Ada@example.com", False)
    greet()
    [mail] = mail_server.mails
    assert mail_server.envelopes[0].rcpt_tos == ["Ada@example.com"]
    assert f"{SITE}/#/verify?username=ada&code={mail_server.code()}" in mail.get_content()
    assert ada.refused("POST", "/me/email/verify", {"code": "wrong"})["code"] == "invalid_request"
    assert ada.post("/me/email/verify", {"code": mail_server.code().upper()})["email_verified"]
    greet()
    assert mail_server.mails[1]["Subject"] == "Tatami: New message"


def test_an_address_is_shown_to_nobody_else(ada, ben, set_address):
    set_address(ada)
    assert ada.get("/me")["email"] == "ada@example.com"
    assert "example.com" not in str([narrowed(ada, "play").get("/me"), ben.get("/players/ada")])


def test_only_a_player_with_their_password_has_an_address(ada, mail_settings):
    assert ada.refused("PATCH", "/me", {"email": "ada@example.com"})["code"] == "invalid_request"
    assert ada.refused("PATCH", "/me", {"email": None, "current_password": "wrong"})["code"] == "forbidden"
    assert new_guest().refused("PATCH", "/me", {"email": "ada@example.com"})["code"] == "forbidden"


def test_a_server_without_mail_says_what_it_needs(ada):
    assert "TATAMI_EMAIL_URL" in ada.refused(*change("ada@example.com"))["detail"]
    assert "TATAMI_EMAIL_URL" in ada.refused("POST", "/recovery-mails", {"email": "a@example.com"})["detail"]


@pytest.mark.parametrize(
    "address",
    [
        *(
            "",
            "ada",
            "ada@localhost",
            "ada@example..com",
            "a@example.com, b@example.com",
            "Ada <a@example.com>",
        ),
        *("a@example.com\nBcc: b@example.com", '"a@b"@example.com', "=?utf-8?q?b=40c?=@example.com"),
    ],
)
def test_a_bad_address_changes_nothing(ada, mail_settings, address):
    problem = ada.refused("PATCH", "/me", {"email": address, "username": "eve", "current_password": PASSWORD})
    assert problem["errors"][0]["pointer"].endswith("/email")
    assert ada.get("/me")["username"] == "ada"


def test_a_code_proves_only_the_address_that_it_went_to(ada, mail_server):
    ada.call(*change("ada@example.com"))
    deliver_all()
    ada.call(*change("ben@example.com"))
    assert ada.refused("POST", "/me/email/verify", {"code": mail_server.code()})["status"] == 400


def test_nobody_is_flooded_with_mails_to_verify(ada, mail_settings):
    for account in (ada, register("ben")):
        for tag in range(5):
            account.call(*change(f"cleo+{tag}@example.com"))
    assert "`verification_mails`" in ada.refused(*change("ada@example.com"))["detail"]
    assert "`verification_mails_to`" in register("dora").refused(*change("Cleo@example.com"))["detail"]


def test_ten_turns_at_once_are_one_mail(ada, set_address, mail_server, clock):
    set_address(ada, email_notices=True)
    matches = []
    for _ in range(10):
        matches.append(ada.create())
        clock.shift(0.2)
    for _ in range(60):
        clock.shift(1)
        deliver_all()
    [mail] = mail_server.mails
    assert mail["Subject"] == "Tatami: Your turn in 10 matches"
    assert re.findall(rf"{SITE}/#/matches/(\w+)", mail.get_content()) == [match["id"] for match in matches]


def test_a_stream_of_notices_is_a_few_mails_and_none_is_lost(ada, set_address, mail_server, clock):
    set_address(ada, email_notices=True)
    for number in range(60):
        outbox.notify([ada.id], "message", f"Number {number}.", "/#/")
        clock.shift(30)
        deliver_all()
    clock.shift(600)
    deliver_all()
    assert len(mail_server.mails) <= 8
    assert sum(mail.get_content().count("Number") for mail in mail_server.mails) == 60


def test_a_mail_server_that_fails_for_days_costs_nobody_their_address(ada, set_address, mail_server, greet):
    set_address(ada, email_notices=True)
    mail_server.reply = "451 Later"
    for _ in range(12):
        greet(4 * 3600)
    mail_server.reply = "250 OK"
    greet()
    assert len(mail_server.mails) == 1


def test_one_click_unsubscribes_and_opening_the_link_does_not(ada, set_address, mail_server, greet):
    set_address(ada, email_notices=True)
    greet()
    assert mail_server.mails[0]["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    header = rf"^List-Unsubscribe:\s+<{SITE}(\S+)>\r$"
    path = re.search(header, mail_server.envelopes[0].content.decode(), re.MULTILINE)[1]
    assert b"/#/unsubscribe?code=" in gateway.get(path).content
    assert ada.get("/me")["email_notices"]
    for _ in range(2):
        assert gateway.request("POST", path, b"List-Unsubscribe=One-Click").status_code == 204
    greet()
    assert len(mail_server.mails) == 1
    assert (ada.get("/me")["email_notices"], ada.get("/me")["email_verified"]) == (False, True)


def test_all_is_in_ones_data_without_secrets_and_all_is_erased(ada, set_address, push_service, greet):
    set_address(ada, email_notices=True)
    device = push_service.add_device(ada)
    webhook = ada.post("/webhooks", {"url": "https://hooks.test/a-secret-path", "format": "slack"})
    ada.post("/me/recovery-code", {"current_password": PASSWORD})
    greet()
    data = str([part for _, part in signals.personal_data.send(None, account=Account.objects.get(id=ada.id))])
    assert all(part in data for part in ("ada@example.com", device["id"], webhook["id"], "Hello.", "kept"))
    secrets = ["a-secret-path", webhook["secret"], "/push/", Preferences.objects.get().unsubscribe_code]
    assert not any(secret in data for secret in secrets)
    ada.call("DELETE", "/me", {"current_password": PASSWORD})
    assert not any(model.objects.exists() for model in (Preferences, Code, Destination, Delivery))
