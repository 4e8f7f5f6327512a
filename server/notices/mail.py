"""What all mail shares: which addresses are taken, how often one is written to, and the way out."""

import asyncio
import hashlib
import logging
import re
from collections.abc import Mapping
from contextlib import suppress
from email import policy
from email.message import EmailMessage
from email.utils import formatdate
from urllib.parse import urlsplit

import aiosmtplib
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from events import detached
from games.engine.errors import Invalid
from games.refusal import Refusal
from server.accounts import rates
from server.accounts.rates import Policy
from server.notices.webhooks.sending import Outcome

logger = logging.getLogger(__name__)

SECONDS = 60
"""For the whole exchange. A server that scans a mail before it accepts it may take most of that."""
# Folding would encode a long List-Unsubscribe, which mail programs then cannot read.
_UNFOLDED = policy.SMTP.clone(max_line_length=998)

# Quoting, encoded words, routes and bare hosts can each make a mail server deliver somewhere else.
_PLAIN = re.compile(r"[A-Za-z0-9.#$&'*+/=^_`{|}~-]+@[^\s@\[\]]+\.[^\s@\[\]]+")


def is_set_up() -> bool:
    return bool(settings.TATAMI_MAIL_SERVER)


def require() -> None:
    if not is_set_up():
        raise Refusal(
            "forbidden",
            "This server sends no mail. Its operator would set TATAMI_EMAIL_URL.",
            reason="mail_not_set_up",
        )


def address(text: str) -> str:
    """The address as it is stored."""
    name, at, domain = text.strip().rpartition("@")
    try:
        found = name + at + domain.lower().encode("idna").decode()
        validate_email(found)
    except (ValidationError, UnicodeError):
        found = ""
    if not _PLAIN.fullmatch(found) or len(found) > 254:
        raise Invalid(
            "That is not an e-mail address, such as ada@example.com.", "email", reason="malformed_email"
        )
    return found


def mailbox(email: str) -> str:
    """The subject of a rate limit. Addresses that differ in case or in a `+tag` are one."""
    return hashlib.sha256(re.sub(r"\+[^@]*", "", email.lower()).encode()).hexdigest()


def count(*charges: tuple[Policy, str]) -> None:
    if settings.TATAMI_RATE_LIMITS:
        rates.enforce(rates.count(charges))


def send(key: str, to: str, subject: str, text: str, headers: Mapping[str, str] = {}) -> Outcome:
    """Mails with one `key` have one Message-ID, by which a mailbox drops a repeat."""
    if not is_set_up():
        return Outcome(None, "The server is no longer set up for mail.")
    host = str(urlsplit(settings.TATAMI_PUBLIC_URL).hostname)
    message = EmailMessage(policy.SMTP)
    message.set_content(text, cte="7bit" if text.isascii() else "quoted-printable")
    for name, value in {
        "From": settings.TATAMI_MAIL_SENDER,
        "To": to,
        "Subject": f"{settings.TATAMI_SITE_NAME}: {subject}",
        "Date": formatdate(),
        "Message-ID": f"<{hashlib.sha256(key.encode()).hexdigest()[:32]}@{host}>",
        "Auto-Submitted": "auto-generated",
        **headers,
    }.items():
        message[name] = value
    try:
        with detached.waiting():
            asyncio.run(_submit(host, to, message.as_bytes(policy=_UNFOLDED)))
    except (aiosmtplib.SMTPException, OSError) as error:
        refusal = error.recipients[0] if isinstance(error, aiosmtplib.SMTPRecipientsRefused) else error
        status = refusal.code if isinstance(refusal, aiosmtplib.SMTPResponseException) else 0
        # Not the mail server's words, which may quote the address.
        logger.warning("A mail could not be sent", extra={"cause": type(error).__name__, "status": status})
        return Outcome(None, "The mail server did not take it.", final=status >= 500)
    return Outcome(None, None)


async def _submit(host: str, to: str, message: bytes) -> None:
    client = aiosmtplib.SMTP(**settings.TATAMI_MAIL_SERVER, local_hostname=host, timeout=SECONDS)
    try:
        async with asyncio.timeout(SECONDS):
            await client.connect()
            await client.sendmail(settings.TATAMI_MAIL_SENDER.addr_spec, [to], message)
        # The mail has been accepted, whatever becomes of the farewell.
        with suppress(aiosmtplib.SMTPException, OSError):
            await client.quit(timeout=2)
    finally:
        client.close()
