import pytest

from tests.support.accounts import PASSWORD, cheap_passwords, register  # noqa: F401
from tests.support.notices import (  # noqa: F401
    deliver_all,
    google,
    mail_server,
    mail_settings,
    push_service,
)
from tests.support.receiver import dns, receiver  # noqa: F401


@pytest.fixture
def ada(db, clock):
    return register("ada")


@pytest.fixture
def set_address(mail_server):  # noqa: F811
    def set_and_verify(account, address="ada@example.com", **more):
        account.call("PATCH", "/me", {"email": address, "current_password": PASSWORD, **more})
        deliver_all()
        shown = account.post("/me/email/verify", {"code": mail_server.code()})
        mail_server.envelopes.clear()
        return shown

    return set_and_verify
