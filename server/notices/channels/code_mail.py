"""Mails with a code. They have a destination of their own, so no notice or unsubscribing holds one up."""

from typing import cast
from urllib.parse import urlencode

from django.conf import settings

from events import clock
from server.notices import codes, mail
from server.notices.webhooks.models import Delivery
from server.notices.webhooks.sending import Outcome

_VERIFICATION = """\
Hello {name},

To use this address for your account, open this link within a day:

{site}/#/verify?{query}

Or enter this code where you are asked for it: {code}

If you are not {name}, do nothing. This address will then not be used.
"""
_RECOVERY = """\
Hello {name},

To choose a new password, open this link within an hour:

{site}/#/recover?{query}

Or enter this code where you are asked for it: {code}

If you did not ask for this, do nothing. Your password stays as it is.
"""
_MAILS = {"verification": ("Confirm your address", _VERIFICATION), "recovery": ("A new password", _RECOVERY)}


def send(delivery: Delivery) -> Outcome | None:
    if clock.now() - delivery.created_at > codes.LIFETIMES[delivery.event]:
        return None
    mailbox = delivery.destination
    name, (subject, text) = mailbox.account.username, _MAILS[delivery.event]
    code = codes.issue(mailbox.account, cast(codes.Purpose, delivery.event), mailbox.address)
    # After the `#`, the code reaches no server's log.
    query = urlencode({"username": name, "code": code})
    return mail.send(
        delivery.id,
        mailbox.address,
        subject,
        text.format(name=name, site=settings.TATAMI_PUBLIC_URL, query=query, code=code),
    )
