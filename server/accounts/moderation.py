"""What the operator and moderators can do to an account."""

from django.db import transaction

from games.refusal import Refusal
from server import signals
from server.accounts import bots, names, passwords, people
from server.accounts.models import Account


@transaction.atomic
def set_suspended(player: str, suspended: bool) -> list[str]:
    """Suspend or restore an account together with its bots, and return all their names."""
    # The owner first: that waits for a bot which is being made at this moment.
    account = locked(player)
    if not suspended and account.owner and account.owner.suspended:
        raise Refusal(
            "forbidden",
            f"Its owner, {account.owner.username}, is suspended. Lift that ban.",
            reason="owner_suspended",
            params={"owner": account.owner.username},
        )
    everyone = [account, *bots.of(account.id).order_by("created_at")]
    ids = [each.id for each in everyone]
    people.lock_all(ids)
    Account.objects.filter(id__in=ids).update(suspended=suspended)
    signals.name_changed.send(None, accounts=ids)
    if suspended:
        signals.suspended.send(None, accounts=ids)
    return [str(each.username) for each in everyone]


@transaction.atomic
def reset_password(player: str, password: str) -> None:
    account = locked(player)
    if account.kind != "player":
        raise Refusal(
            "forbidden",
            f"{account.username} is a {account.kind}, and has no password.",
            reason="has_no_password",
            params={"username": account.username, "kind": account.kind},
        )
    people.set_password(account, passwords.hashed(password))


@transaction.atomic
def withdraw_name(player: str) -> tuple[str, str]:
    """Replace the account's name with a made-up one, and return both. Nobody can have the old one again."""
    account = locked(player)
    old = str(account.username)
    names.rename(account, names.made_up(account.kind), withdraw=True)
    return old, str(account.username)


@transaction.atomic
def set_moderator(player: str, moderator: bool) -> None:
    account = locked(player)
    if account.kind != "player":
        raise Refusal(
            "forbidden",
            f"{account.username} is a {account.kind}. Only a player can moderate.",
            reason="only_players_moderate",
            params={"username": account.username, "kind": account.kind},
        )
    Account.objects.filter(id=account.id).update(moderator=moderator)


def create_player(username: str, password: str) -> Account:
    """However sign-up is set. The account has no token until it logs in."""
    names.check(username)
    account = Account(kind="player", password=passwords.hashed(password))
    names.claim(account, username)
    return account


def locked(player: str) -> Account:
    """The account, suspended or not, which nobody else can change or erase until the transaction ends."""
    account_id = names.require(player, suspended=True).id
    people.lock_all([account_id])
    return names.require(account_id, suspended=True)
