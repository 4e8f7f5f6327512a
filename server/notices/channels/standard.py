"""The channel of programs: a Standard Webhook, signed, and with no game state."""

import msgspec
import standardwebhooks

from events import clock
from server.notices.webhooks import sending
from server.notices.webhooks.models import Delivery


def send(delivery: Delivery) -> sending.Outcome:
    webhook, now = delivery.destination, clock.now()
    data = {"account_id": webhook.account_id, "match_id": delivery.match_id, "version": delivery.version}
    if delivery.text:
        data |= {"text": delivery.text, "link": delivery.link}
    body = msgspec.json.encode({"type": delivery.event, "timestamp": delivery.created_at, "data": data})
    headers = {
        "Content-Type": "application/json",
        "webhook-id": delivery.id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": standardwebhooks.Webhook(webhook.secret).sign(delivery.id, now, body.decode()),
    }
    return sending.post(webhook.address, headers, body)
