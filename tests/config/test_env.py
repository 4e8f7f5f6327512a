"""As an operator types it, a setting works, or stops the start by name."""

import pytest

from config import env
from config.local.errors import LocalError
from tests.support.commands import refused

SITE = {"TATAMI_PUBLIC_URL": "https://games.example.com"}


@pytest.fixture
def read(monkeypatch):
    def with_variables(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        return env.read()

    return with_variables


@pytest.mark.parametrize(
    ("name", "typed", "field", "value"),
    [
        *(("RATE_LIMITS", word, "rate_limits", False) for word in ("no", "OFF", "False", "0", "off\r")),
        *(("WEBHOOKS_ALLOW_PRIVATE", word, "webhooks_allow_private", True) for word in ("1", "yes", "true")),
        ("RATE_LIMITS", "", "rate_limits", True),
        ("SIGN_UP_CODE", "sesame", "sign_up_mode", "code"),
        ("SIGN_UP", " Closed", "sign_up_mode", "closed"),
        ("TRUSTED_PROXIES", " 2 ", "trusted_proxies", 2),
        ("LOG_LEVEL", "WARNING", "log_level", "warning"),
        ("PUBLIC_URL", "https://Games.example.com:443/", "public_url", "https://games.example.com"),
        ("CORS_ORIGINS", "https://A.test/, app://b", "cors_origins", ["https://a.test", "app://b"]),
        ("ALLOWED_HOSTS", "a.test, .b.test", "allowed_hosts", ["a.test", ".b.test"]),
    ],
)
def test_it_works_as_typed(read, name, typed, field, value):
    assert getattr(read(**{f"TATAMI_{name}": typed}), field) == value


@pytest.mark.parametrize("name", ["Games Club, North", "J. Doe (club)", "Café: go"])
@pytest.mark.parametrize("quote", ["", '"'])
def test_a_senders_name_is_plain_text(read, name, quote):
    sender = read(TATAMI_EMAIL_FROM=f"{quote}{name}{quote} <club@example.com>").sender
    assert (sender.display_name, sender.addr_spec) == (name, "club@example.com")


@pytest.mark.parametrize(
    ("url", "server"),
    [
        ("smtp://mail.test", ("mail.test", 25, None, "", False, False)),
        ("smtp://a%40b:p%2Fw@mail.test:2525", ("mail.test", 2525, "a@b", "p/w", False, True)),
        ("smtp://mail.test:587", ("mail.test", 587, None, "", False, True)),
        ("smtp://a:b@mail.test?starttls=off", ("mail.test", 25, "a", "b", False, False)),
        ("smtps://a:b@mail.test", ("mail.test", 465, "a", "b", True, False)),
        ("smtp://a:b@mail.test:465", ("mail.test", 465, "a", "b", True, False)),
    ],
)
def test_the_mail_servers_url(read, url, server):
    assert tuple(read(**SITE, TATAMI_EMAIL_URL=url).email_url.values()) == server


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("TATAMI_RATE_LIMITS", "never"),
        ("TATAMI_WEBHOOKS_ALLOW_PRIVATE", "maybe"),
        ("TATAMI_WEB_THREADS", "0"),
        ("TATAMI_TRUSTED_PROXIES", "127.0.0.1"),
        ("TATAMI_DATABASE_SECONDS", "2s"),
        ("TATAMI_SIGN_UP", "invite"),
        ("TATAMI_SIGN_UP_CODE", "  "),
        ("TATAMI_ALLOWED_HOSTS", "https://games.example.com"),
        ("TATAMI_ALLOWED_HOSTS", "*.example.com"),
        ("TATAMI_CORS_ORIGINS", "app.example.com"),
        ("TATAMI_PUBLIC_URL", "games.example.com"),
        ("TATAMI_PRIVACY_FILE", "no-such-file.md"),
        ("TATAMI_PRIVACY_URL", "javascript:1"),
        ("TATAMI_HEALTH_FILE", "/no/such/folder/alive"),
        ("TATAMI_EMAIL_URL", "smtp://a:hunter2@mail.test:x"),
        ("TATAMI_EMAIL_URL", "smtp://a:12/hunter2@mail.test"),
        ("TATAMI_EMAIL_FROM", "Dojo"),
        ("TATAMI_EMAIL_FROM", "a@example.com, b@example.com"),
        ("TATAMI_EMAIL_FROM", "Dojo dojo@example.com"),
        ("TATAMI_FCM_CREDENTIALS", "no-such-file.json"),
        ("TATAMI_FCM_CREDENTIALS", '{"private_key": "hunter2"}'),
        ("TATAMI_FCM_URL", "relay.example.com"),
        ("DATABASE_URL", "mysql:hunter2"),
        ("CELERY_BROKER_URL", "reddis://:hunter2@host"),
    ],
)
def test_a_wrong_value_is_named_with_an_example_and_without_its_secret(read, name, typed):
    with pytest.raises(LocalError, match=f"^{name} cannot be used: .* For example: {name}=") as refusal:
        read(**{name: typed})
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({"TATAMI_SIGN_UP": "code"}, "needs TATAMI_SIGN_UP_CODE"),
        ({"TATAMI_SIGN_UP": "open", "TATAMI_SIGN_UP_CODE": "sesame"}, "TATAMI_SIGN_UP_CODE unused"),
        ({"TATAMI_EMAIL_URL": "smtp://mail.test"}, "needs TATAMI_PUBLIC_URL"),
        ({"TATAMI_SIGNUP_CODE": "sesame"}, "Did you mean TATAMI_SIGN_UP_CODE"),
        ({"TATAMI_RATE_LIMIT": "off"}, "Did you mean TATAMI_RATE_LIMITS"),
    ],
)
def test_a_setting_that_would_have_no_effect_is_named(read, variables, cause):
    with pytest.raises(LocalError, match=cause):
        read(**variables)


def test_serve_stops_before_it_makes_anything(tmp_path):
    assert "TATAMI_RATE_LIMITS" in refused(
        "serve", "--data", tmp_path / "data", env={"TATAMI_RATE_LIMITS": "?"}
    )
    assert not list(tmp_path.iterdir())
