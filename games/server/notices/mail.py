"""What all mail shares: which addresses are taken, how often one is written to, and the way out."""

import hashlib
import logging
import re
import smtplib
from collections.abc import Mapping

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.mail import EmailMessage
from django.core.validators import validate_email

from games.engine.errors import Invalid
from games.refusal import Refusal
from games.server.accounts import rates
from games.server.accounts.rates import Policy
from games.server.webhooks.sending import Outcome

logger = logging.getLogger(__name__)

# Quoting, encoded words, routes and bare hosts can each make a mail server deliver somewhere else.
_PLAIN = re.compile(r"[A-Za-z0-9.#$&'*+/=^_`{|}~-]+@[^\s@\[\]]+\.[^\s@\[\]]+")


def is_set_up() -> bool:
    return bool(settings.EMAIL_HOST)


def require() -> None:
    if not is_set_up():
        raise Refusal("forbidden", "This server sends no mail. Its operator would set TATAMI_EMAIL_URL.")


def address(text: str) -> str:
    """The address as it is stored."""
    name, at, domain = text.strip().rpartition("@")
    try:
        found = name + at + domain.lower().encode("idna").decode()
        validate_email(found)
    except (ValidationError, UnicodeError):
        found = ""
    if not _PLAIN.fullmatch(found) or len(found) > 254:
        raise Invalid("That is not an e-mail address, such as ada@example.com.", "email")
    return found


def mailbox(email: str) -> str:
    """The subject of a rate limit. Addresses that differ in case or in a `+tag` are one."""
    return hashlib.sha256(re.sub(r"\+[^@]*", "", email.lower()).encode()).hexdigest()


def count(*charges: tuple[Policy, str]) -> None:
    if settings.TATAMI_RATE_LIMITS:
        rates.enforce(rates.count(charges))


def send(to: str, subject: str, text: str, headers: Mapping[str, str] = {}) -> Outcome:
    if not is_set_up():
        return Outcome(None, "The server is no longer set up for mail.")
    subject = " ".join(f"{settings.TATAMI_SITE_NAME}: {subject}".split())
    try:
        EmailMessage(subject, text, to=[to], headers={"Auto-Submitted": "auto-generated", **headers}).send()
    except (smtplib.SMTPException, OSError) as error:
        # Not the mail server's words, which may quote the address.
        cause = {"cause": type(error).__name__, "status": getattr(error, "smtp_code", None)}
        logger.warning("A mail could not be sent", extra=cause)
        return Outcome(None, "The mail server did not take it.")
    return Outcome(None, None)
