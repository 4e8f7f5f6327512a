from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from server import signals
from server.accounts.models import Account, Token
from server.notices import devices, preferences
from server.notices.models import Code, Preferences
from server.notices.webhooks import destinations
from server.notices.webhooks.models import Destination


@receiver(pre_delete, sender=Token)
def delete_its_devices(instance: Token, **_: Any) -> None:
    added = Destination.objects.filter(login=instance)
    if added.exists():
        destinations.remove(added)


@receiver(signals.access_revoked)
def void_codes_and_address(account: Account, address_proven: bool, **_: Any) -> None:
    Code.objects.filter(account=account).delete()
    if not address_proven:
        preferences.forget_address(account.id)


@receiver(signals.post_erase)
def delete_address_and_codes(accounts: list[str], **_: Any) -> None:
    Preferences.objects.filter(account_id__in=accounts).delete()
    Code.objects.filter(account_id__in=accounts).delete()


@receiver(signals.personal_data)
def preferences_and_devices(account: Account, **_: Any) -> dict[str, Any]:
    chosen = preferences.of(account.id)
    own = devices.every().filter(account=account).order_by("created_at")
    return {
        "notices": {
            "kinds": chosen.kinds,
            "email": chosen.email,
            "email_verified": chosen.email_verified,
            "email_notices": chosen.email_notices,
            "codes": list(Code.objects.filter(account=account).values("purpose", "created_at", "expires_at")),
        },
        "devices": [
            {"id": each.id, "kind": each.channel, "token_id": each.login_id, "created_at": each.created_at}
            for each in own
        ],
    }
