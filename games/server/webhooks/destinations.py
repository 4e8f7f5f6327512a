"""Adding and ending destinations. `Account.has_webhooks` is kept true to them here.

Every change holds the owner's row, so that no two race for that flag.
"""

from typing import Literal, TypeAlias, get_args

from django.db import transaction
from django.db.models import Exists, QuerySet

from games.engine.errors import Invalid
from games.server.accounts.models import Account
from games.server.webhooks import addresses
from games.server.webhooks.models import Delivery, Destination

Format: TypeAlias = Literal["standard", "slack", "discord", "ntfy"]
"""The channels of webhooks."""
FORMATS: tuple[Format, ...] = get_args(Format)
DisabledReason: TypeAlias = Literal["gone", "failing"]


def check_url(url: str, *path: str) -> None:
    """Refuse, as a fault of the field at `path`, a URL that the server must not send to."""
    try:
        # A name that does not resolve yet is let through: every delivery checks it again.
        addresses.checked(addresses.parse(url))
    except addresses.NotPublic as refusal:
        raise Invalid(str(refusal), *path) from None
    except Invalid as fault:
        raise Invalid(fault.detail, *path) from None


@transaction.atomic
def remove(destinations: QuerySet[Destination]) -> None:
    """Delete these, with their deliveries."""
    for destination in destinations.order_by("owner_id"):
        _hold_owner(destination)
        # A worker locks a destination before its delivery. Django alone would take them the other way round.
        for locked in Destination.objects.select_for_update().filter(id=destination.id):
            locked.delete()
        update_flag(destination.account_id)


@transaction.atomic
def end(destination: Destination, reason: DisabledReason) -> None:
    """Stop sending to it. A webhook stays in its owner's list, to say why."""
    row = Destination.objects.filter(id=destination.id)
    if destination.channel not in FORMATS:
        remove(row)
        return
    _hold_owner(destination)
    row.update(disabled_reason=reason)
    Delivery.objects.filter(destination=destination, due_at__isnull=False).update(due_at=None)
    update_flag(destination.account_id)


def update_flag(account_id: str) -> None:
    listening = Destination.objects.filter(account_id=account_id, disabled_reason=None).exclude(events=[])
    Account.objects.filter(id=account_id).update(has_webhooks=Exists(listening))


def _hold_owner(destination: Destination) -> None:
    Account.objects.select_for_update(no_key=True).filter(id=destination.owner_id).first()
