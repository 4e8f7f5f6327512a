import json
import logging
import sys

import pytest

from config.logs import JsonFormatter, TextFormatter

FORMATTERS = [JsonFormatter(), TextFormatter()]
SECRET = "s3cr3t-s3cr3t-s3cr3t"


def record(message, error=None, **extra):
    try:
        raise ValueError(error)
    except ValueError:
        exc_info = sys.exc_info() if error else None
    return logging.getLogger("test").makeRecord(
        "test", logging.INFO, "", 0, "%s", (message,), exc_info, extra=extra
    )


def test_a_json_line_holds_the_message_and_the_extra_fields():
    line = json.loads(
        JsonFormatter().format(record("moved", request_id="r1", status=200, ratio=float("nan")))
    )
    assert line.pop("time").endswith("Z")
    assert line.pop("pid")
    assert line == {
        "level": "info",
        "logger": "test",
        "message": "moved",
        "request_id": "r1",
        "status": 200,
        "ratio": "nan",
    }


def test_an_extra_field_cannot_replace_the_level():
    assert json.loads(JsonFormatter().format(record("moved", level="error")))["level"] == "info"


def test_a_text_line_is_short():
    assert (
        TextFormatter().format(record("moved", match="m1", by="a b"))[9:] == 'info    moved match=m1 by="a b"'
    )


@pytest.mark.parametrize("formatter", FORMATTERS)
@pytest.mark.parametrize("breaker", ["\n", "\r", "\r\n", "\x0b", "\x85", "\u2028", "\x1b[2K", "\0", "\ud800"])
def test_text_from_users_cannot_start_a_line_or_drive_a_terminal(formatter, breaker):
    text = f"ada{breaker}12:00:00 error   forged"
    first, *rest = formatter.format(
        record(text, error=text, username=text, nested={text: [text]})
    ).splitlines()
    assert all(line.isprintable() for line in [first, *rest])
    assert all(line.startswith("    | ") for line in rest)


@pytest.mark.parametrize("formatter", FORMATTERS)
@pytest.mark.parametrize(
    "text",
    [
        f"postgresql://tatami:{SECRET}@db/tatami",
        f"redis://:{SECRET}@broker:6379/0",
        f"host=db password={SECRET} user=tatami",
        f"Authorization: Bearer {SECRET}",
        f"/api/v1/me/stream?ticket={SECRET}&since=1",
        f"/api/v1/matches/m1?invite={SECRET}",
    ],
)
def test_secrets_are_hidden_wherever_they_stand(formatter, text):
    line = formatter.format(
        record(text, error=text, url=text, current_password=SECRET, body={"token": SECRET})
    )
    assert SECRET not in line
    assert "[hidden]" in line


@pytest.mark.parametrize("formatter", FORMATTERS)
def test_the_row_that_postgres_quotes_is_hidden(formatter):
    line = formatter.format(record("failed", error=f"null value\nDETAIL:  Failing row contains ({SECRET})."))
    assert "null value" in line
    assert SECRET not in line
