"""Reading the settings of notices, so that a wrong one stops the start and not a delivery."""

import json
import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from django.core.exceptions import ImproperlyConfigured


class MailServer(NamedTuple):
    host: str = ""
    port: int = 25
    user: str = ""
    password: str = ""
    starttls: bool = False
    tls: bool = False


def public_url(text: str) -> str:
    if text and not re.fullmatch(r"https?://[A-Za-z0-9.:\[\]_-]+/?", text):
        raise ImproperlyConfigured(
            f"TATAMI_PUBLIC_URL must be like https://games.example.com, with no path, not {text!r}."
        )
    return text.rstrip("/")


def mail_server(text: str, site: str) -> MailServer:
    """A password is sent only under TLS, unless the URL ends in `?starttls=off`."""
    if not text:
        return MailServer()
    # The URL is never quoted, since it may hold a password.
    wrong = ImproperlyConfigured(
        "TATAMI_EMAIL_URL must be like smtp://user:password@host:587 or smtps://user:password@host."
        " It may end in ?starttls=on or ?starttls=off."
    )
    try:
        url = urlsplit(text)
        port = url.port or (465 if url.scheme == "smtps" else 25)
    except ValueError:
        raise wrong from None
    asked = {"": bool(url.username) or port == 587, "starttls=on": True, "starttls=off": False}
    if url.scheme not in ("smtp", "smtps") or not url.hostname or url.query not in asked:
        raise wrong
    if not site:
        raise ImproperlyConfigured("TATAMI_EMAIL_URL needs TATAMI_PUBLIC_URL, for the links in mails.")
    tls = url.scheme == "smtps"
    user, password = unquote(url.username or ""), unquote(url.password or "")
    return MailServer(url.hostname, port, user, password, asked[url.query] and not tls, tls)


def mail_sender(text: str, site: str) -> str:
    if text and ("@" not in text or not text.isprintable()):
        raise ImproperlyConfigured(f"TATAMI_EMAIL_FROM must hold an e-mail address, not {text!r}.")
    return text or f"tatami@{urlsplit(site).hostname or 'localhost'}"


def service_account(text: str) -> dict[str, str]:
    """A Google service account's key, given as its JSON or as the name of that file."""
    if not text:
        return {}
    try:
        key = json.loads(text if text.lstrip().startswith("{") else Path(text).read_text())
    except OSError as error:
        raise ImproperlyConfigured(f"TATAMI_FCM_CREDENTIALS cannot be read: {error.strerror}.") from None
    except ValueError:
        raise ImproperlyConfigured("TATAMI_FCM_CREDENTIALS is not JSON.") from None
    for field in ("project_id", "client_email", "private_key", "token_uri"):
        if not isinstance(key, dict) or not isinstance(key.get(field), str):
            raise ImproperlyConfigured(
                f"TATAMI_FCM_CREDENTIALS is not a service account's key: it lacks `{field}`."
            )
    return dict(key)
