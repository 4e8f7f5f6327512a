"""The outbox: a delivery for each destination that wants a notice. Nothing is sent from here."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from typing import Literal, TypeAlias, get_args

from django.conf import settings

from events import clock
from events.jobs import Job, milliseconds
from games.record.moments import MILLISECOND
from server.notices.webhooks.models import Delivery, Destination

Kind: TypeAlias = Literal["invited", "your_turn", "deadline", "finished", "message", "tournament", "report"]
KINDS: tuple[Kind, ...] = get_args(Kind)
KEPT = timedelta(days=7)
GATHERING = timedelta(seconds=3)
"""How long a mail waits for other notices to take along."""

Notice: TypeAlias = tuple[str, Kind]
"""An account's id, and what it is to be told."""

# Each destination is an item, so it takes one delivery at a time.
POSTING = Job("delivery", "webhooks", lease_seconds=30, per_owner=20, detached=True)
MAILING = Job("mail", "webhooks", lease_seconds=90, per_owner=3, detached=True)


def record(match_id: str, version: int, notices: Sequence[Notice], at: datetime | None = None) -> None:
    """Queue notices of what happened in a match, by default just now."""
    _queue(notices, at, match_id=match_id, version=version)


def notify(
    accounts: Collection[str],
    kind: Literal["message", "tournament", "report"],
    text: str,
    link: str,
    *,
    match_id: str = "",
    about: str | None = None,
    at: datetime | None = None,
) -> None:
    """Queue a sentence for these accounts, in the caller's transaction.

    `link` is a page of the web client, such as `/#/matches/ID`. `about` is the id of the account whose
    name or words the text holds: erasing it deletes the notice.
    """
    notices = [(account, kind) for account in accounts]
    _queue(notices, at, match_id=match_id, version=0, text=text, link=link, about=about)


def add(deliveries: Sequence[Delivery]) -> None:
    Delivery.objects.bulk_create(deliveries)
    for delivery in sorted(deliveries, key=lambda each: each.destination_id):
        schedule(delivery.destination, delivery.due_at)


def schedule(destination: Destination, due: datetime | None = None) -> None:
    """All mail has one owner, so that the mail server is asked for only a few at once."""
    if destination.channel.endswith("mail"):
        MAILING.schedule(destination.id, "mail", milliseconds(due))
    else:
        POSTING.schedule(destination.id, destination.owner_id, milliseconds(due))


def _queue(notices: Sequence[Notice], at: datetime | None, **content: object) -> None:
    at, wanted = at or clock.now(), set(notices)
    listening = Destination.objects.filter(
        account_id__in={account_id for account_id, _ in notices},
        account__suspended=False,
        disabled_reason=None,
        # An event's time is rounded down.
        created_at__lt=at + MILLISECOND,
    )
    add(
        [
            Delivery(
                destination=each, event=kind, created_at=at, due_at=at + _wait(each.channel, kind), **content
            )
            for each in listening
            for kind in each.events
            if (each.account_id, kind) in wanted
        ]
    )


def _wait(channel: str, kind: str) -> timedelta:
    """A program hears of its turn at once, and a person only after they have had time to take it."""
    seconds = settings.TATAMI_NOTICE_DELAY_SECONDS if kind == "your_turn" and channel != "standard" else 0
    return timedelta(seconds=seconds) + (GATHERING if channel == "email" else timedelta())


def prune() -> None:
    Delivery.objects.filter(created_at__lt=clock.now() - KEPT).delete()
