"""The tokens that a person makes for programs. None reaches further than the token that made it."""

from collections.abc import Collection
from datetime import UTC, datetime
from typing import get_args

from django.db import transaction
from django.db.models import Q, QuerySet
from msgspec import UNSET, UnsetType

from events import clock
from games.engine.errors import Invalid
from games.refusal import Refusal
from server import texts
from server.accounts import people, quotas, tokens
from server.accounts.lists import SortKey, newest_first
from server.accounts.models import Account, Token
from server.accounts.tokens import Caller, Scope


@transaction.atomic
def grant(
    caller: Caller, name: str, scopes: Collection[Scope], expires_at: datetime | UnsetType | None
) -> tuple[Token, str]:
    name = texts.line(name, "A token's name", "name")
    for scope in scopes:
        if not caller.may(scope):
            raise Refusal(
                "insufficient_scope",
                f"This token cannot grant `{scope}`, which it lacks.",
                reason="scope_not_held",
                params={"scope": scope},
            )
    account = people.locked(caller.id)
    expiry = _expiry(expires_at, people.own_token(caller).expires_at)
    check_quota(account)
    return tokens.issue(account, name, [scope for scope in get_args(Scope) if scope in scopes], expiry)


def check_quota(account: Account) -> None:
    granted = Token.objects.filter(account=account, login=False).exclude(expires_at__lte=clock.now())
    quotas.check("tokens", account.id, granted.count)


def _expiry(asked: datetime | UnsetType | None, latest: datetime | None) -> datetime | None:
    if asked is UNSET:
        return latest
    if asked is not None:
        try:
            asked = asked.astimezone(UTC)
        except OverflowError:
            raise Invalid(
                "The time is outside the years 1 to 9999.", "expires_at", reason="time_out_of_range"
            ) from None
        if asked <= clock.now():
            raise Invalid("The time has already passed.", "expires_at", reason="time_has_passed")
    if latest and (asked is None or asked > latest):
        raise Refusal(
            "forbidden",
            f"This token expires at {latest:%Y-%m-%dT%H:%M:%SZ}, and cannot grant more time.",
            reason="expiry_too_late",
            params={"latest": latest},
        )
    return asked


def _within_reach(caller: Caller) -> QuerySet[Token]:
    """The caller's own, and those that apps hold for the caller's bots."""
    bots = list(Account.objects.filter(owner_id=caller.id).values_list("id", flat=True))
    return Token.objects.filter(Q(account_id=caller.id) | Q(account_id__in=bots, app__isnull=False))


def listed(caller: Caller, after: SortKey | None, count: int) -> list[Token]:
    return newest_first(_within_reach(caller).select_related("account"), after, count)


def revoke(caller: Caller, token_id: str) -> None:
    deleted, _ = _within_reach(caller).filter(id=token_id).delete()
    if not deleted:
        raise Refusal("not_found", "You have no token with that id.", reason="no_such_token")
