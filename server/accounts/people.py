"""Signing up, logging in, and changing or erasing an account."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import Q
from django.db.models.functions import Coalesce

from events.sql import query
from games.engine.errors import Invalid
from games.refusal import Refusal
from server import signals
from server.accounts import names, passwords, tokens
from server.accounts.models import Account, Authorization, Block, FormerName, Token
from server.accounts.tokens import SCOPES, Caller

MOST_LOGINS = 50
# Accounts are always locked in this order: people before bots, and each by id.
_LOCK_ORDER = "owner_id IS NOT NULL, id"


def sign_up(username: str | None, password: str | None, login_name: str) -> tuple[Account, str]:
    """A player, or with neither name nor password a guest, and its first token."""
    if username is None and password is None:
        return _admit_guest(login_name)
    if username is None or password is None:
        missing = "username" if username is None else "password"
        raise Invalid(
            f"`{missing}` is required, unless the body is `{{}}` for a guest.",
            missing,
            reason="field_required",
            params={"field": missing},
        )
    username = username.strip(" ")
    names.check(username)
    return _open(Account(kind="player", password=passwords.hashed(password)), username, login_name)


def _admit_guest(login_name: str) -> tuple[Account, str]:
    while True:
        try:
            return _open(Account(kind="guest"), names.made_up("guest"), login_name)
        except Refusal as refusal:
            if refusal.code != "name_taken":
                raise


@transaction.atomic
def _open(account: Account, username: str, login_name: str) -> tuple[Account, str]:
    names.claim(account, username)
    return account, tokens.issue(account, login_name, login=True)[1]


def log_in(username: str, password: str, address: str, login_name: str) -> tuple[Account, str]:
    wrong = Refusal("unauthenticated", "The username or the password is wrong.", reason="wrong_credentials")
    found = names.holder(username)
    if found is None or not passwords.is_right(found, password, address):
        raise wrong
    with transaction.atomic():
        account = locked(found.id)
        # The password may have changed while the old one was being checked.
        if account.password != found.password:
            raise wrong
        logins = Token.objects.filter(account=account, login=True)
        by_use = logins.order_by(Coalesce("last_used_at", "created_at").desc())
        logins.filter(id__in=by_use[MOST_LOGINS - 1 :].values("id")).delete()
        return account, tokens.issue(account, login_name, login=True)[1]


def log_out(caller: Caller) -> None:
    Token.objects.filter(id=caller.token_id).delete()


def account_of(caller: Caller) -> Account:
    return _usable(Account.objects.filter(id=caller.id).first())


def locked(account_id: str) -> Account:
    """The account, which nobody else can change, suspend or erase until the transaction ends."""
    return _usable(Account.objects.select_for_update(no_key=True).filter(id=account_id).first())


def lock_all(account_ids: Collection[str]) -> None:
    """Lock the accounts as `locked` does, whatever their state."""
    statement = f"SELECT 1 FROM account WHERE id = ANY(%s) ORDER BY {_LOCK_ORDER} FOR NO KEY UPDATE"
    query(statement, (list(account_ids),))


def keep_from_erasure(account_id: str) -> None:
    """For a transaction that seats the account: an erasure or ban came before it, or waits and sees it."""
    if not keep_present([account_id]):
        _usable(Account.objects.filter(id=account_id).first())


def keep_present(account_ids: Collection[str]) -> set[str]:
    """Those that are neither erased nor suspended. They stay so, and block nobody, until the commit."""
    rows = query(
        "SELECT id FROM account WHERE id = ANY(%s) AND username IS NOT NULL AND NOT suspended"
        f" ORDER BY {_LOCK_ORDER} FOR SHARE",
        (list(account_ids),),
    )
    return {account_id for (account_id,) in rows}


def own_token(caller: Caller) -> Token:
    """The caller's token. Read after `locked`, it shows whether a new password has just ended it."""
    token = Token.objects.filter(id=caller.token_id).first()
    if token is None:
        raise Refusal("unauthenticated", "The token has been revoked.", reason="token_revoked")
    return token


def _usable(account: Account | None) -> Account:
    if account is None or account.username is None:
        raise Refusal("unauthenticated", "This account has been erased.", reason="account_erased")
    if account.suspended:
        raise tokens.suspension(account.id)
    return account


def confirm(caller: Caller, current_password: str | None, address: str) -> None:
    """Ask for more than a token before a step that its thief must not take. Guests have no more."""
    account = account_of(caller)
    if account.kind == "guest":
        return
    if current_password is None:
        raise Invalid(
            "`current_password` is required for this.", "current_password", reason="current_password_required"
        )
    if not passwords.is_right(account, current_password, address):
        raise Refusal("forbidden", "`current_password` is wrong.", reason="wrong_current_password")


def change(caller: Caller, username: str | None, password: str | None, keep_tokens: bool = False) -> Account:
    """Set the name, the password or both. A password makes a player of a guest."""
    new_hash = None if password is None else passwords.hashed(password)
    with transaction.atomic():
        account = locked(caller.id)
        token = own_token(caller)
        if new_hash:
            guest = account.kind == "guest"
            if guest and (token.expires_at or not all(map(caller.may, SCOPES))):
                raise Refusal(
                    "insufficient_scope",
                    "A password opens everything, so a guest's first needs a token with every scope"
                    " and no expiry.",
                    reason="full_token_required",
                )
            set_password(account, new_hash, by=token, routine=keep_tokens or guest)
        if username is not None and (username := username.strip(" ")) != account.username:
            names.check(username)
            names.rename(account, username)
    return account


def set_password(
    account: Account,
    new_hash: str,
    *,
    by: Token | None = None,
    routine: bool = False,
    address_proven: bool = False,
) -> None:
    """For a locked account. It ends all that the old password could have set up, but for the token `by`.

    A `routine` change ends only the other logins.
    """
    account.kind, account.password = "player", new_hash
    account.save(update_fields=["kind", "password"])
    others = Token.objects.filter(Q(account=account) | Q(account__owner=account)).exclude(id=by and by.id)
    if routine:
        others.filter(login=True).delete()
    else:
        others.delete()
        signals.access_revoked.send(None, account=account, address_proven=address_proven)


def erase(account_id: str) -> None:
    """Remove all that tells of a person or bot. The row stays, since matches name its id for ever."""
    Token.objects.filter(account_id=account_id).delete()
    Authorization.objects.filter(account_id=account_id).delete()
    Account.objects.filter(id=account_id).update(username=None, password="", moderator=False)
    FormerName.objects.filter(account_id=account_id).delete()
    Block.objects.filter(Q(account_id=account_id) | Q(blocked_id=account_id)).delete()
