"""Browsers and phones that take pushes. A device lasts as long as the token that added it."""

from typing import Literal, TypeAlias, get_args

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from games.refusal import Refusal
from server.accounts import people, quotas
from server.accounts.lists import SortKey, newest_first
from server.accounts.models import Token
from server.accounts.tokens import Caller
from server.notices import preferences
from server.notices.channels import fcm, web_push
from server.notices.webhooks import destinations
from server.notices.webhooks.models import Destination

Kind: TypeAlias = Literal["web_push", "fcm"]


def every() -> QuerySet[Destination]:
    return Destination.objects.filter(channel__in=get_args(Kind))


def add_browser(caller: Caller, endpoint: str, public_key: str, auth: str) -> Destination:
    secret = web_push.stored_keys(public_key, auth)
    destinations.check_url(endpoint, "subscription", "endpoint")
    return _add(caller, "web_push", endpoint, secret)


def add_app(caller: Caller, token: str) -> Destination:
    if not fcm.is_set_up():
        raise Refusal(
            "forbidden",
            "This server has no FCM. Its operator would set TATAMI_FCM_CREDENTIALS.",
            reason="fcm_not_set_up",
        )
    return _add(caller, "fcm", token, "")


def listed(caller: Caller, after: SortKey | None, count: int) -> list[Destination]:
    return newest_first(every().filter(account_id=caller.id), after, count)


def delete(caller: Caller, device_id: str) -> None:
    device = every().filter(account_id=caller.id, id=device_id)
    if not device.exists():
        raise Refusal("not_found", "You have no device with that id.", reason="no_such_device")
    destinations.remove(device)


def forget_orphans() -> None:
    """A device may be added just as its token is deleted. It is never sent to, and this clears it away."""
    added = Destination.objects.filter(login_id__isnull=False)
    destinations.remove(added.filter(~Exists(Token.objects.filter(id=OuterRef("login_id")))))


def _add(caller: Caller, kind: Kind, address: str, secret: str) -> Destination:
    """Adding a device again renews it, so an app may do that at every start."""
    same = Destination.objects.filter(channel=kind, address=address)
    with transaction.atomic():
        account = people.locked(caller.id)
        if not same.filter(account=account).exists():
            quotas.check("devices", account.id, every().filter(account=account).count)
        present = {
            "secret": secret,
            "login": people.own_token(caller),
            "events": preferences.of(account.id).kinds,
        }
        device, _ = Destination.objects.update_or_create(
            present, account=account, owner=account, channel=kind, address=address
        )
    # Whoever used this device before must not have their notices shown to its present user.
    destinations.remove(same.filter(secret=secret).exclude(account=account))
    return device
