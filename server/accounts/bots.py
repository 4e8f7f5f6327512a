"""Bots: accounts that a player owns, each with one token that can only play."""

from django.db import transaction
from django.db.models import QuerySet

from games.refusal import Refusal
from server.accounts import names, people, quotas, tokens
from server.accounts.lists import SortKey, newest_first
from server.accounts.models import Account, Token
from server.accounts.tokens import Caller


def of(owner_id: str) -> QuerySet[Account]:
    return Account.objects.filter(owner_id=owner_id, username__isnull=False)


def listed(caller: Caller, after: SortKey | None, count: int) -> list[Account]:
    return newest_first(of(caller.id), after, count)


def owned(caller: Caller, name: str) -> Account:
    bot = names.find(name)
    if bot is None or not of(caller.id).filter(id=bot.id).exists():
        raise Refusal("not_found", "You have no bot of that name.", reason="no_such_bot")
    return bot


@transaction.atomic
def create(caller: Caller, username: str) -> tuple[Account, str]:
    owner = people.locked(caller.id)
    if owner.kind != "player":
        raise Refusal(
            "forbidden",
            "Only a player can own bots. PATCH /me with a password to become one.",
            reason="guest_cannot_own_bots",
        )
    username = username.strip(" ")
    names.check(username)
    quotas.check("bots", owner.id, of(owner.id).count)
    bot = Account(kind="bot", owner=owner)
    names.claim(bot, username)
    return bot, _issue(caller, bot)


@transaction.atomic
def replace_token(caller: Caller, name: str) -> tuple[Account, str]:
    people.locked(caller.id)
    bot = owned(caller, name)
    Token.objects.filter(account=bot).delete()
    return bot, _issue(caller, bot)


def _issue(caller: Caller, bot: Account) -> str:
    return tokens.issue(bot, "bot", ["play"], people.own_token(caller).expires_at)[1]
