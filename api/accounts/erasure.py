"""Erasing a person or a bot. It reaches matches, the queue and webhooks, so it stands above them all."""

from django.db import transaction

from games.accounts import bots, people
from games.accounts.tokens import Caller
from games.matches import leaving
from games.queue import entries
from games.webhooks import subscriptions


@transaction.atomic
def erase_person(caller: Caller) -> None:
    people.locked(caller.id)
    for account_id in (caller.id, *bots.of(caller.id).values_list("id", flat=True)):
        _erase(account_id)


@transaction.atomic
def erase_bot(caller: Caller, name: str) -> None:
    people.locked(caller.id)
    _erase(bots.owned(caller, name).id)


def _erase(account_id: str) -> None:
    # The queue first: that waits for a pairing under way, whose match is then there to be left.
    entries.clear(account_id)
    leaving.withdraw(account_id)
    subscriptions.erase(account_id)
    people.erase(account_id)
