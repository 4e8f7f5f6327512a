"""A Slack incoming webhook."""

import html

import msgspec
from django.conf import settings

from server.notices.webhooks import sending
from server.notices.webhooks.models import Delivery
from server.notices.wording import Notice, addressed


def send(delivery: Delivery, notice: Notice) -> sending.Outcome:
    # Slack pings for what stands in angle brackets. Servers that take its format also ping for a bare @name.
    text = html.escape(addressed(delivery, notice), quote=False).replace("@", "@\N{ZERO WIDTH SPACE}")
    if settings.TATAMI_PUBLIC_URL:
        text += "\n" + html.escape(notice.url, quote=False)
    body = msgspec.json.encode({"text": text, "mrkdwn": False, "unfurl_links": False, "unfurl_media": False})
    outcome = sending.post(delivery.destination.address, {"Content-Type": "application/json"}, body)
    return outcome._replace(gone=outcome.status in (404, 410))
