"""A topic of ntfy, named by its URL. The body is plain text, and no user's words go into a header."""

from django.conf import settings

from server.notices.webhooks import sending
from server.notices.webhooks.models import Delivery
from server.notices.wording import Notice, addressed


def send(delivery: Delivery, notice: Notice) -> sending.Outcome:
    headers = {"Content-Type": "text/plain; charset=utf-8", "Title": notice.title}
    if settings.TATAMI_PUBLIC_URL:
        headers["Click"] = notice.url
    return sending.post(delivery.destination.address, headers, addressed(delivery, notice).encode())
