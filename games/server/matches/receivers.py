from typing import Any

from django.dispatch import receiver

from games.server import signals
from games.server.matches.commands import withdrawal


@receiver(signals.post_erase)
def leave_matches(accounts: list[str], **_: Any) -> None:
    """Erasing an account waits for a match that is being made for it, which is now there to be left."""
    withdrawal.withdraw(*accounts)


@receiver(signals.suspended)
def leave_open_matches(accounts: list[str], **_: Any) -> None:
    """Running matches are left to the clock, so a ban that is soon lifted costs none of them."""
    withdrawal.leave_open_matches(accounts)


@receiver(signals.blocked)
def end_invitations(account: str, others: list[str], **_: Any) -> None:
    withdrawal.end_invitations(account, others)
