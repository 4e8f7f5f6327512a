from typing import Any

import httpx
from django.db.models import F
from django.dispatch import receiver

from server import signals
from server.accounts.models import Account
from server.notices.webhooks import destinations, subscriptions
from server.notices.webhooks.models import Delivery, Destination


@receiver(signals.post_erase)
def delete_destinations(accounts: list[str], **_: Any) -> None:
    destinations.remove(Destination.objects.filter(account_id__in=accounts))
    Delivery.objects.filter(about__in=accounts).delete()


@receiver(signals.access_revoked)
def delete_webhooks(account: Account, **_: Any) -> None:
    destinations.remove(subscriptions.of(account.id))


@receiver(signals.blocked)
def withdraw_messages_of_blocked(account: str, others: list[str], **_: Any) -> None:
    Delivery.objects.filter(event="message", about__in=others, destination__account_id=account).delete()


@receiver(signals.suspended)
def withdraw_words_of_suspended(accounts: list[str], **_: Any) -> None:
    Delivery.objects.filter(about__in=accounts).delete()


@receiver(signals.personal_data)
def webhooks_and_deliveries(account: Account, **_: Any) -> dict[str, Any]:
    webhooks = [
        {
            "id": each.id,
            "account_id": each.account_id,
            "format": each.channel,
            # The rest of the URL is often what lets one post to it.
            "host": httpx.URL(each.address).host,
            "events": each.events,
            "disabled_reason": each.disabled_reason,
            "created_at": each.created_at,
        }
        for each in subscriptions.of(account.id).order_by("created_at")
    ]
    sent = Delivery.objects.filter(destination__owner_id=account.id).order_by("created_at")
    columns = ("destination_id", "event", "match_id", "text", "created_at", "delivered")
    return {"webhooks": webhooks, "deliveries": list(sent.values(*columns, by=F("destination__channel")))}
