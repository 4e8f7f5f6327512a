"""Making, listing and deleting webhooks."""

import base64
import secrets
from collections.abc import Collection

from django.db import transaction
from django.db.models import QuerySet

from games.refusal import Refusal
from server.accounts import bots, people, quotas
from server.accounts.lists import SortKey, newest_first
from server.accounts.tokens import Caller
from server.notices.outbox import KINDS, Kind
from server.notices.webhooks import destinations
from server.notices.webhooks.destinations import FORMATS, Format
from server.notices.webhooks.models import Delivery, Destination

# A program gets no kind that is newer than it, unless it asks.
_STANDARD_KINDS = ("invited", "your_turn", "finished")
# Others read a room, so what is said at a table goes there only if it is asked for.
_ROOM_KINDS = tuple(kind for kind in KINDS if kind != "message")


def of(owner_id: str) -> QuerySet[Destination]:
    return Destination.objects.filter(owner_id=owner_id, channel__in=FORMATS).select_related("account")


def create(
    caller: Caller, url: str, format: Format, events: Collection[Kind] | None, bot: str | None
) -> Destination:
    destinations.check_url(url, "url")
    wanted = events or (_STANDARD_KINDS if format == "standard" else _ROOM_KINDS)
    with transaction.atomic():
        owner = people.locked(caller.id)
        people.own_token(caller)
        account = owner if bot is None else bots.owned(caller, bot)
        quotas.check("webhooks", owner.id, of(owner.id).count)
        return Destination.objects.create(
            account=account,
            owner=owner,
            channel=format,
            address=url,
            events=[kind for kind in KINDS if kind in wanted],
            secret="whsec_" + base64.b64encode(secrets.token_bytes(32)).decode(),
        )


def listed(caller: Caller, after: SortKey | None, count: int) -> list[Destination]:
    return newest_first(of(caller.id), after, count)


def history(caller: Caller, webhook_id: str, after: SortKey | None, count: int) -> list[Delivery]:
    return newest_first(Delivery.objects.filter(destination__in=_owned(caller, webhook_id)), after, count)


def delete(caller: Caller, webhook_id: str) -> None:
    destinations.remove(_owned(caller, webhook_id))


def _owned(caller: Caller, webhook_id: str) -> QuerySet[Destination]:
    webhook = of(caller.id).filter(id=webhook_id)
    if not webhook.exists():
        raise Refusal("not_found", "You have no webhook with that id.", reason="no_such_webhook")
    return webhook
