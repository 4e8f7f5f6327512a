"""Checking and ending destinations."""

from typing import Literal, TypeAlias, get_args

from django.db import transaction
from django.db.models import QuerySet

from games.engine.errors import Invalid
from server.notices.webhooks import addresses
from server.notices.webhooks.models import Delivery, Destination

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
        raise Invalid(str(refusal), *path, reason="address_not_allowed") from None
    except Invalid as fault:
        raise Invalid(fault.detail, *path, reason=fault.reason, params=fault.params) from None


@transaction.atomic
def remove(destinations: QuerySet[Destination]) -> None:
    """Delete these, with their deliveries."""
    # A worker locks a destination before its delivery. Django alone would take them the other way round.
    for destination in Destination.objects.filter(id__in=destinations).order_by("id").select_for_update():
        destination.delete()


@transaction.atomic
def end(destination: Destination, reason: DisabledReason) -> None:
    """Stop sending to it. A webhook stays in its owner's list, to say why."""
    row = Destination.objects.filter(id=destination.id)
    if destination.channel not in FORMATS:
        remove(row)
        return
    row.update(disabled_reason=reason)
    Delivery.objects.filter(destination=destination, due_at__isnull=False).update(due_at=None)
