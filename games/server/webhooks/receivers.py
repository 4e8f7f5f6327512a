from typing import Any

from django.dispatch import receiver

from games.server import signals
from games.server.webhooks import subscriptions


@receiver(signals.post_erase)
def delete_webhooks(accounts: list[str], **_: Any) -> None:
    for account in accounts:
        subscriptions.erase(account)
