"""Making, listing and ending webhooks. `Account.has_webhooks` is kept true to them here."""

import base64
import secrets
from collections.abc import Collection
from typing import Literal, TypeAlias

from django.db import transaction
from django.db.models import Exists

from games.engine.errors import Invalid
from games.refusal import Refusal
from games.server.accounts import bots, people, quotas
from games.server.accounts.lists import Position, newest_first
from games.server.accounts.models import Account
from games.server.accounts.tokens import Caller
from games.server.webhooks import addresses
from games.server.webhooks.models import Delivery, Webhook
from games.server.webhooks.outbox import EVENTS, Event

DisabledReason: TypeAlias = Literal["gone", "failing"]


def create(caller: Caller, url: str, events: Collection[Event], bot: str | None) -> Webhook:
    try:
        # A name that does not resolve yet is let through: every delivery checks it again.
        addresses.checked(addresses.parse(url))
    except addresses.NotPublic as refusal:
        raise Invalid(str(refusal), "url") from None
    with transaction.atomic():
        owner = people.locked(caller.id)
        account = owner if bot is None else bots.owned(caller, bot)
        quotas.check("webhooks", owner.id, Webhook.objects.filter(owner=owner).count)
        webhook = Webhook.objects.create(
            account=account,
            owner=owner,
            url=url,
            events=[event for event in EVENTS if event in events],
            secret="whsec_" + base64.b64encode(secrets.token_bytes(32)).decode(),
        )
        _update_flag(account)
    return webhook


def listed(caller: Caller, after: Position | None, count: int) -> list[Webhook]:
    return newest_first(Webhook.objects.filter(owner_id=caller.id).select_related("account"), after, count)


def history(caller: Caller, webhook_id: str, after: Position | None, count: int) -> list[Delivery]:
    return newest_first(Delivery.objects.filter(webhook=_owned(caller, webhook_id)), after, count)


@transaction.atomic
def delete(caller: Caller, webhook_id: str) -> None:
    people.locked(caller.id)
    webhook = _owned(caller, webhook_id)
    _delete_locked(webhook.id)
    _update_flag(webhook.account)


def erase(account_id: str) -> None:
    """Delete the webhooks that tell of an account which is being erased."""
    _delete_locked(*Webhook.objects.filter(account_id=account_id).values_list("id", flat=True))


@transaction.atomic
def disable(webhook: Webhook, reason: DisabledReason) -> None:
    # Every change to a person's webhooks holds that person's row, so that no two race for the flag.
    Account.objects.select_for_update(no_key=True).filter(id=webhook.owner.id).first()
    Webhook.objects.filter(id=webhook.id).update(disabled_reason=reason)
    Delivery.objects.filter(webhook=webhook, due_at__isnull=False).update(due_at=None)
    _update_flag(webhook.account)


def _owned(caller: Caller, webhook_id: str) -> Webhook:
    webhook = Webhook.objects.filter(owner_id=caller.id, id=webhook_id).select_related("account").first()
    if webhook is None:
        raise Refusal("not_found", "You have no webhook with that id.")
    return webhook


def _delete_locked(*webhook_ids: str) -> None:
    """A worker locks a webhook before its delivery. Django alone would take them the other way round."""
    for webhook in Webhook.objects.select_for_update().filter(id__in=webhook_ids):
        webhook.delete()


def _update_flag(account: Account) -> None:
    active = Webhook.objects.filter(account=account, disabled_reason=None)
    Account.objects.filter(id=account.id).update(has_webhooks=Exists(active))
