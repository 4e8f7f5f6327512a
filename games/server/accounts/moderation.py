"""What the operator can do to an account."""

from django.db import transaction

from games.refusal import Refusal
from games.server.accounts import bots, names, passwords
from games.server.accounts.models import Account, Token


@transaction.atomic
def set_suspended(name: str, suspended: bool) -> list[str]:
    """Suspend or restore an account together with its bots, and return all their names."""
    account = _named(name)
    if not suspended and account.owner and account.owner.suspended:
        raise Refusal("forbidden", f"Its owner, {account.owner.username}, is suspended. Lift that ban.")
    # The owner first: that waits for a bot which is being made at this moment.
    Account.objects.filter(id=account.id).update(suspended=suspended)
    bots.of(account.id).update(suspended=suspended)
    return [str(each.username) for each in (account, *bots.of(account.id).order_by("created_at"))]


@transaction.atomic
def reset_password(name: str, password: str) -> None:
    """Set a player's password and revoke all their tokens, since an intruder may have made some."""
    account = _named(name)
    if account.kind != "player":
        raise Refusal("forbidden", f"{account.username} is a {account.kind}, and has no password.")
    Account.objects.filter(id=account.id).update(password=passwords.hashed(password))
    Token.objects.filter(account=account).delete()


def _named(name: str) -> Account:
    account = names.find(name)
    if account is None:
        raise Refusal("not_found", f"No account is named {name!r}.")
    return account
