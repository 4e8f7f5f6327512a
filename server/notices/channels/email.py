"""Notices by mail. One mail takes all that wait, and each makes the next wait longer."""

from datetime import timedelta

from django.conf import settings

from events import clock
from server.notices import mail, outbox, preferences
from server.notices.webhooks.models import Delivery, Destination
from server.notices.webhooks.sending import Outcome
from server.notices.wording import Notice, notice_of

MOST_IN_A_MAIL = 100
LONGEST_REST = timedelta(minutes=10)


def send(delivery: Delivery, first: Notice) -> Outcome:
    mailbox, site = delivery.destination, settings.TATAMI_PUBLIC_URL
    along = _others(delivery)
    notices = list(dict.fromkeys([first, *along.values()]))
    code = preferences.of(mailbox.account_id).unsubscribe_code
    unsubscribe = f"{site}/api/v1/unsubscribe/{code}"
    paragraphs = [
        f"Hello {mailbox.account.username},",
        *(f"{notice.body}\n{notice.url}" for notice in notices),
        f"Choose what you are told: {site}/#/account\nStop these mails: {unsubscribe}",
    ]
    outcome = mail.send(
        ".".join(sorted([delivery.id, *along])),
        mailbox.address,
        _subject(notices),
        "\n\n".join(paragraphs) + "\n",
        # RFC 8058: a mail program's own button then posts to the link.
        {"List-Unsubscribe": f"<{unsubscribe}>", "List-Unsubscribe-Post": "List-Unsubscribe=One-Click"},
    )
    return outcome._replace(along=list(along), rest=None if outcome.error else _rest(mailbox))


def _others(delivery: Delivery) -> dict[str, Notice]:
    """By id, the mailbox's other deliveries that are true, and wait for nothing but company."""
    waiting = Delivery.objects.filter(
        destination=delivery.destination, due_at__lte=clock.now() + outbox.GATHERING
    ).exclude(id=delivery.id)
    first = waiting.select_related("destination__account").order_by("due_at")[: MOST_IN_A_MAIL - 1]
    return {other.id: notice for other in first if (notice := notice_of(other))}


def _subject(notices: list[Notice]) -> str:
    if len(notices) == 1:
        return notices[0].title
    if all(notice.type == "your_turn" for notice in notices):
        return f"Your turn in {len(notices)} matches"
    return f"{len(notices)} notices"


def _rest(mailbox: Destination) -> timedelta:
    """The notice delay, doubled for each earlier mail of the last hour."""
    since = clock.now() - timedelta(hours=1)
    sent = Delivery.objects.filter(destination=mailbox, delivered=True, attempted_at__gte=since)
    doublings = min(sent.values("attempted_at").distinct().count(), 10)
    return min(timedelta(seconds=max(1, settings.TATAMI_NOTICE_DELAY_SECONDS) << doublings), LONGEST_REST)
