import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from events.models import Item
from server.accounts import moderation
from server.notices.models import Code
from server.notices.webhooks.models import Delivery
from tests.support.accounts import PASSWORD, at_once, client_for, log_in, narrowed, new_guest, register
from tests.support.client import Api
from tests.support.notices import SITE, deliver_all

NEW = "a new password"


def recovery(code, username="ada", password=NEW):
    return "POST", "/recoveries", {"username": username, "code": code, "password": password}


def kept_code(account):
    return account.post("/me/recovery-code", {"current_password": PASSWORD})["code"]


def fails(*arguments):
    return Api().refused(*recovery(*arguments))["code"] == "unauthenticated"


@pytest.fixture
def mailed_code(ada, set_address, mail_server):
    set_address(ada)
    Api().post("/recovery-mails", {"email": "ADA@example.com"}, headers={"Host": "evil.test"})
    deliver_all()
    return mail_server.code()


def test_a_kept_code_works_once_and_ends_other_logins(ada, push_service, clock):
    code, program = kept_code(ada), narrowed(ada, "read")
    push_service.add_device(ada)
    assert ada.get("/me")["has_recovery_code"]
    clock.shift(10 * 365 * 86400)
    again = client_for(ada.call(*recovery(f" {code.upper().replace('-', ' ')} ", "Ada ")))
    assert (again.get("/me")["has_recovery_code"], again.all("/devices")) == (False, [])
    assert ada.refused("GET", "/me")["code"] == "unauthenticated"
    assert program.refused("GET", "/me")["code"] == "unauthenticated"
    assert log_in("ada", NEW).id == ada.id
    assert fails(code)


def test_a_new_code_replaces_the_last_and_needs_the_password(ada):
    first, second = kept_code(ada), kept_code(ada)
    assert fails(first)
    assert ada.refused("POST", "/me/recovery-code", {"current_password": "wrong"})["code"] == "forbidden"
    assert new_guest().refused("POST", "/me/recovery-code", {})["code"] == "forbidden"
    assert Api().call(*recovery(second))["account"]["id"] == ada.id


def test_a_refused_attempt_does_not_spend_the_code(ada, ben):
    code = kept_code(ada)
    assert Api().refused(*recovery(code, password="short"))["code"] == "invalid_request"
    assert fails(code, "ben")
    assert fails(code, "nobody")
    Api().call(*recovery(code))


def test_a_code_that_is_sent_twice_at_once_works_once(committed_db):
    code = kept_code(register("ada"))
    assert sorted(at_once([lambda: Api().send(*recovery(code)).status_code] * 4)) == [200, 401, 401, 401]


def test_a_mailed_code_is_stored_only_as_a_digest_and_works_once(mailed_code, mail_server):
    assert f"{SITE}/#/recover?username=ada&code={mailed_code}" in mail_server.mails[0].get_content()
    stored = str([*Code.objects.values_list(), *Delivery.objects.values_list()]).replace("-", "")
    assert mailed_code.replace("-", "") not in stored
    Api().call(*recovery(mailed_code))
    assert fails(mailed_code)


@pytest.mark.parametrize("cause", ["hour", "password", "address", "operator"])
def test_what_voids_a_mailed_code(ada, mailed_code, clock, cause):
    if cause == "hour":
        clock.shift(3600)
    elif cause == "operator":
        moderation.reset_password("ada", PASSWORD)
    else:
        change = {"password": PASSWORD} if cause == "password" else {"email": "other@example.com"}
        ada.call("PATCH", "/me", {"current_password": PASSWORD, **change})
    assert fails(mailed_code)


def test_an_address_that_is_not_verified_recovers_nothing(ada, mail_server):
    ada.call("PATCH", "/me", {"email": "ada@example.com", "current_password": PASSWORD})
    Api().post("/recovery-mails", {"email": "ada@example.com"})
    deliver_all()
    assert [mail["Subject"] for mail in mail_server.mails] == ["Tatami: Confirm your address"]
    assert fails(mail_server.code())


def test_a_known_address_and_an_unknown_one_get_the_same_answers_from_the_same_work(ada, set_address):
    set_address(ada)

    def asked(name):
        with CaptureQueriesContext(connection) as queries:
            answers = [
                Api().send("POST", "/recovery-mails", {"email": f"{name}@example.com"}) for _ in range(6)
            ]
        statements = [query["sql"].replace(name, "") for query in queries]
        return [answer.status_code for answer in answers], statements

    assert asked("ada") == asked("zed")
    assert asked("eve")[0] == [202] * 5 + [429]
    deliver_all()
    assert not Item.objects.filter(work="recovery").exists()


def test_each_account_of_an_address_gets_its_own_mail(ada, set_address, mail_server):
    set_address(ada)
    set_address(register("ben"))
    Api().post("/recovery-mails", {"email": "ada@example.com"})
    deliver_all()
    assert sorted(mail.get_content().split(",")[0] for mail in mail_server.mails) == [
        "Hello ada",
        "Hello ben",
    ]


def test_guesses_are_limited(ada):
    assert all(fails("guess") for _ in range(20))
    assert Api().refused(*recovery("guess"))["code"] == "rate_limited"
