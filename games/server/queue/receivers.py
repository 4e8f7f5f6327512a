from typing import Any

from django.dispatch import receiver

from games.server import signals
from games.server.queue import entries


@receiver(signals.pre_erase)
def leave_queue(accounts: list[str], **_: Any) -> None:
    """Pairing too locks entries before accounts."""
    for account in accounts:
        entries.clear(account)
