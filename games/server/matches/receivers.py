from typing import Any

from django.dispatch import receiver

from games.server import signals
from games.server.matches.commands import withdrawal


@receiver(signals.post_erase)
def leave_matches(accounts: list[str], **_: Any) -> None:
    """Erasing an account waits for a match that is being made for it, which is now there to be left."""
    withdrawal.withdraw(*accounts)
