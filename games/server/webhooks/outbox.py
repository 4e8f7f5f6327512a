"""Deliveries are written in the transaction of their event, so none is lost and none is sent in vain."""

from collections.abc import Collection, Sequence
from datetime import timedelta
from typing import Literal, TypeAlias

from django.utils import timezone

from games.record.match import AnyMatch
from games.server.webhooks.models import Delivery, Webhook

Event: TypeAlias = Literal["invited", "your_turn", "finished"]
EVENTS: tuple[Event, ...] = ("invited", "your_turn", "finished")
KEPT = timedelta(days=7)


Notice: TypeAlias = tuple[str, Event]
"""An account's id, and what it is to be told."""


def notices_of(before: AnyMatch | None, match: AnyMatch, subscribed: Collection[str]) -> list[Notice]:
    """What a change to a match means for those of its accounts that want to be told."""
    notices: list[Notice] = []
    for account in sorted(subscribed):
        if before is None and match.invitations_of(account):
            notices.append((account, "invited"))
        if account == match.decider and (before is None or before.decider != account):
            notices.append((account, "your_turn"))
        if match.ended:
            notices.append((account, "finished"))
    return notices


def record(match_id: str, version: int, notices: Sequence[Notice]) -> None:
    """Queue each notice for the webhooks that want it. Nothing is sent from here."""
    now = timezone.now()
    listening = Webhook.objects.filter(
        account_id__in={account_id for account_id, _ in notices},
        account__suspended=False,
        disabled_reason=None,
    ).values_list("id", "account_id", "events")
    Delivery.objects.bulk_create(
        Delivery(webhook_id=id, event=event, match_id=match_id, version=version, created_at=now, due_at=now)
        for id, account_id, events in listening
        for event in events
        if (account_id, event) in notices
    )


def prune() -> None:
    Delivery.objects.filter(created_at__lt=timezone.now() - KEPT).delete()
