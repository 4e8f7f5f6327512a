"""Erasing a person or a bot. Each app removes what it holds of them when it gets the signals."""

from django.db import transaction

from events import jobs
from server import signals
from server.accounts import bots, people
from server.accounts.tokens import Caller


@transaction.atomic
def erase_person(caller: Caller) -> None:
    signals.pre_erase.send(None, accounts=_with_bots(caller))
    people.locked(caller.id)
    # Read again, since a bot may have been made before the lock was had.
    _erase(_with_bots(caller))


@transaction.atomic
def erase_bot(caller: Caller, name: str) -> None:
    bot = bots.owned(caller, name)
    signals.pre_erase.send(None, accounts=[bot.id])
    people.locked(caller.id)
    _erase([bot.id])


def _with_bots(caller: Caller) -> list[str]:
    return [caller.id, *bots.of(caller.id).order_by("id").values_list("id", flat=True)]


def _erase(accounts: list[str]) -> None:
    for account in accounts:
        people.erase(account)
    signals.name_changed.send(None, accounts=accounts)
    signals.post_erase.send(None, accounts=accounts)
    jobs.disown(accounts)
