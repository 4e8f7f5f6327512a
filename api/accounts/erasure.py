"""Erasing a person or a bot. It reaches matches, the queue and webhooks, so it stands above them all."""

from django.db import transaction

from games.accounts import bots, people
from games.accounts.tokens import Caller
from games.matches import leaving
from games.queue import entries
from games.webhooks import subscriptions


@transaction.atomic
def erase_person(caller: Caller) -> None:
    _leave_queue(caller.id, *_bot_ids(caller))
    people.locked(caller.id)
    # Read again, since a bot may have been made before the lock was had.
    _erase(caller.id, *_bot_ids(caller))


@transaction.atomic
def erase_bot(caller: Caller, name: str) -> None:
    bot = bots.owned(caller, name)
    _leave_queue(bot.id)
    people.locked(caller.id)
    _erase(bot.id)


def _bot_ids(caller: Caller) -> list[str]:
    return list(bots.of(caller.id).values_list("id", flat=True))


def _leave_queue(*account_ids: str) -> None:
    """Comes before any account is locked, because pairing too locks entries first."""
    for account_id in account_ids:
        entries.clear(account_id)


def _erase(*account_ids: str) -> None:
    for account_id in account_ids:
        subscriptions.erase(account_id)
        people.erase(account_id)
    # Last, because the steps before wait for a match that is being made, which is then there to be left.
    leaving.withdraw(*account_ids)
