"""What a person types is kept as it is, or refused by name."""

import pytest

from tests.support.matches import seated


@pytest.fixture(params=["tournament", "token", "message"])
def field(request, ada, ben):
    """A route, the rest of its body, and the name of its text."""
    return {
        "tournament": ("/tournaments", {"game": "ninjato", "format": "swiss"}, "name"),
        "token": ("/tokens", {"scopes": ["read"]}, "name"),
        "message": (f"/matches/{seated(ada, ben)['id']}/messages", {}, "text"),
    }[request.param]


@pytest.mark.parametrize("text", ["می\u200cروم", "👩\u200d💻", "Cup  №\u00a01", "<b>&amp;"])
def test_it_is_kept(ada, field, text):
    path, body, name = field
    assert ada.post(path, body | {name: text})[name] == text


@pytest.mark.parametrize("text", [" ", "\u200b\u200d", "\u3164", "\u2800\ufe0f", "Cup\x1b[2J", "a\x9bb"])
def test_or_refused(ada, field, text):
    path, body, name = field
    assert ada.refused("POST", path, body | {name: text})["errors"][0]["pointer"].endswith(f"/{name}")


def test_a_report_cannot_steer_a_terminal(ada, ben):
    problem = ada.refused("POST", "/reports", {"username": "ben", "reason": "spam", "text": "\x1b[2J"})
    assert "U+001B" in problem["detail"]
