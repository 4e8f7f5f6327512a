from typing import Any

from django.dispatch import receiver

from server import signals
from server.accounts.models import Account
from server.queue import entries
from server.queue.models import Entry


@receiver(signals.pre_erase)
def leave_queue(accounts: list[str], **_: Any) -> None:
    """This comes before the accounts are locked, since pairing locks entries first and accounts after."""
    for account in accounts:
        entries.clear(account)


@receiver(signals.suspended)
def drop_entries(accounts: list[str], **_: Any) -> None:
    """An entry that is being paired is not waited for, since pairing waits for the account."""
    unlocked = Entry.objects.filter(account_id__in=accounts).select_for_update(skip_locked=True)
    Entry.objects.filter(id__in=list(unlocked.values_list("id", flat=True))).delete()


@receiver(signals.personal_data)
def own_entries(account: Account, **_: Any) -> dict[str, Any]:
    return {"queue": list(Entry.objects.filter(account=account).order_by("created_at").values())}
