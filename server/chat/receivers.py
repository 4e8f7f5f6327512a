from typing import Any

from django.dispatch import receiver

from server import signals
from server.accounts.models import Account
from server.chat.models import Message


@receiver(signals.post_erase)
def delete_messages(accounts: list[str], **_: Any) -> None:
    Message.objects.filter(account__in=accounts).delete()


@receiver(signals.personal_data)
def own_messages(account: Account, **_: Any) -> dict[str, Any]:
    said = Message.objects.filter(account=account).order_by("number")
    return {"messages": list(said.values("id", "match_id", "text", "at"))}
