import pytest

from tests.support.accounts import PASSWORD, cheap_passwords, log_in, new_bot, new_guest  # noqa: F401
from tests.support.commands import refused

each_kind = pytest.mark.parametrize(
    "body", [{}, {"username": "zoe", "password": PASSWORD}], ids=["guest", "player"]
)


@each_kind
def test_a_code_lets_in_only_those_who_have_it(nobody, settings, body):
    settings.TATAMI_SIGN_UP, settings.TATAMI_SIGN_UP_CODE = "code", "sésame"
    for code in ({}, {"code": ""}, {"code": "sesame"}):
        assert nobody.refused("POST", "/accounts", body | code)["code"] == "forbidden"
    assert nobody.post("/accounts", body | {"code": "sésame "})["token"]
    server = nobody.get("/server")
    assert server["sign_up"] == "code"
    assert "sésame" not in str(server)


@each_kind
def test_a_closed_server_lets_nobody_in(nobody, settings, body):
    settings.TATAMI_SIGN_UP, settings.TATAMI_SIGN_UP_CODE = "closed", "old"
    assert nobody.refused("POST", "/accounts", body | {"code": "old"})["code"] == "forbidden"


def test_those_who_are_in_go_on_as_before(db, settings):
    guest = new_guest()
    settings.TATAMI_SIGN_UP = "closed"
    guest.call("PATCH", "/me", {"username": "zoe", "password": PASSWORD})
    assert new_bot(log_in("zoe"), "robo").token


@pytest.mark.slow
@pytest.mark.parametrize(
    ("env", "cause"),
    [
        ({"TATAMI_SIGN_UP": "shut"}, "'open', 'code' or 'closed'"),
        ({"TATAMI_SIGN_UP": "code"}, "needs TATAMI_SIGN_UP_CODE"),
        ({"TATAMI_PRIVACY_FILE": "/nowhere"}, "TATAMI_PRIVACY_FILE cannot be used: it must name a file"),
        ({"TATAMI_PRIVACY_URL": "javascript:x"}, "must be an https:// or http:// address"),
    ],
)
def test_a_bad_setting_stops_the_start(tmp_path, env, cause):
    assert cause in refused("check", "--data", tmp_path, env=env)
