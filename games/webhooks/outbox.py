"""Deliveries are written in the transaction of their event, so none is lost and none is sent in vain."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Literal, TypeAlias

from django.utils import timezone

from games.webhooks.models import Delivery, Webhook

Event: TypeAlias = Literal["invited", "your_turn", "finished"]
EVENTS: tuple[Event, ...] = ("invited", "your_turn", "finished")
KEPT = timedelta(days=7)


def record(match_id: str, version: int, notices: Sequence[tuple[str, Event]]) -> None:
    """Queue each (account id, event) for the webhooks that want it. Nothing is sent from here."""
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
