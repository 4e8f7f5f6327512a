"""A few words by which somebody can tell their logins apart."""

import re
from collections.abc import Mapping

from rest_framework.request import Request

# Browsers also claim to be those that they descend from, so the first mark that is found decides.
_BROWSERS = {
    "Edg": "Edge",
    "OPR/": "Opera",
    "SamsungBrowser/": "Samsung Internet",
    "Firefox/": "Firefox",
    "FxiOS/": "Firefox",
    "Chrome/": "Chrome",
    "CriOS/": "Chrome",
    "AppleWebKit/": "Safari",
}
_SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "ChromeOS",
    "Windows": "Windows",
    "Macintosh": "Mac",
    "Linux": "Linux",
}


def login_name(request: Request) -> str:
    """`Firefox on Windows` for a browser, and for a program its own first word, such as `curl`."""
    agent: str = request.META.get("HTTP_USER_AGENT", "")
    if not agent.startswith("Mozilla/"):
        program = re.match(r"[A-Za-z0-9_.-]{1,40}", agent)
        return program[0] if program else "login"
    browser, system = _first_found(_BROWSERS, agent) or "A browser", _first_found(_SYSTEMS, agent)
    return f"{browser} on {system}" if system else browser


def _first_found(names: Mapping[str, str], agent: str) -> str | None:
    return next((name for mark, name in names.items() if mark in agent), None)
