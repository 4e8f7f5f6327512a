"""Reading TATAMI_EMAIL_URL and TATAMI_EMAIL_FROM. Each function raises `ValueError` with the cause."""

import re
from email.errors import MessageError
from email.headerregistry import Address
from typing import Any
from urllib.parse import unquote, urlsplit


def server(text: str) -> dict[str, Any]:
    """The arguments of `aiosmtplib.SMTP`. A password is sent only under TLS, unless `?starttls=off`."""
    wrong = ValueError(
        "it must be an smtp:// or smtps:// URL with the user and password percent-encoded,"
        " and may end in ?starttls=on or ?starttls=off"
    )
    try:
        url = urlsplit(text)
        port = url.port or (465 if url.scheme == "smtps" else 25)
    except ValueError:
        raise wrong from None
    starttls = {"": bool(url.username) or port == 587, "starttls=on": True, "starttls=off": False}
    if url.scheme not in ("smtp", "smtps") or not url.hostname or url.query not in starttls:
        raise wrong
    if url.path.strip("/") or url.fragment:
        raise wrong
    # Nothing but TLS from the start is spoken on port 465.
    tls = url.scheme == "smtps" or port == 465
    return {
        "hostname": url.hostname,
        "port": port,
        "username": unquote(url.username) if url.username else None,
        "password": unquote(url.password or ""),
        "use_tls": tls,
        "start_tls": starttls[url.query] and not tls,
    }


def sender(text: str) -> Address:
    """`Name <address>` or a bare address. The name is plain text, whatever punctuation it holds."""
    named = re.fullmatch(r'"?(.*?)"?\s*<(.*)>', text)
    name, address = named.groups() if named else ("", text)
    mailbox, _, domain = address.strip().rpartition("@")
    try:
        return Address(name, addr_spec=f"{mailbox}@{domain.encode('idna').decode()}")
    except (MessageError, ValueError, IndexError):
        raise ValueError("it must be one e-mail address, with or without a name") from None
