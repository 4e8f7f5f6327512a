"""The ways of reaching a program or a person. Each module has a `send`, and a line here."""

from collections.abc import Callable
from typing import NamedTuple

from server.accounts import tokens
from server.notices import mail
from server.notices.channels import code_mail, discord, email, fcm, ntfy, slack, standard, web_push
from server.notices.webhooks.models import Delivery
from server.notices.webhooks.sending import Outcome
from server.notices.wording import Notice, notice_of


class Channel(NamedTuple):
    send: Callable[[Delivery], Outcome | None]
    """Answers None, and sends nothing, if what the delivery tells of is no longer so."""
    relayed: bool = False
    """It goes through a service whose refusals may be the server's fault, and not the destination's."""


def _worded(send: Callable[[Delivery, Notice], Outcome]) -> Callable[[Delivery], Outcome | None]:
    def send_if_true(delivery: Delivery) -> Outcome | None:
        notice, login = notice_of(delivery), delivery.destination.login_id
        if notice is None:
            return None
        if login and not tokens.still_valid([login]):
            return Outcome(None, "The login that added the device has ended.", gone=True)
        return send(delivery, notice)

    return send_if_true


ALL = {
    "standard": Channel(standard.send),
    "web_push": Channel(_worded(web_push.send), relayed=True),
    "fcm": Channel(_worded(fcm.send), relayed=True),
    "email": Channel(_worded(email.send), relayed=True),
    "code_mail": Channel(code_mail.send, relayed=True),
    "slack": Channel(_worded(slack.send)),
    "discord": Channel(_worded(discord.send)),
    "ntfy": Channel(_worded(ntfy.send)),
}


def offered() -> list[str]:
    """Those that a person can choose on this server."""
    usable = {"standard": False, "code_mail": False, "fcm": fcm.is_set_up(), "email": mail.is_set_up()}
    return [name for name in ALL if usable.get(name, True)]
