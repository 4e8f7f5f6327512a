"""A Discord webhook."""

import re

import msgspec
from django.conf import settings

from server.notices.webhooks import sending
from server.notices.webhooks.models import Delivery
from server.notices.wording import Notice, addressed

_MARKUP = re.compile(r"[\\*_~`|<>\[\]@#]")
_SUPPRESS_EMBEDS = 4


def send(delivery: Delivery, notice: Notice) -> sending.Outcome:
    text = _MARKUP.sub(r"\\\g<0>", addressed(delivery, notice))
    if settings.TATAMI_PUBLIC_URL:
        text += "\n" + notice.url
    # With nothing to parse, no mention in the text pings anyone.
    body = msgspec.json.encode(
        {"content": text, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}
    )
    outcome = sending.post(delivery.destination.address, {"Content-Type": "application/json"}, body)
    return outcome._replace(gone=outcome.status in (404, 410))
