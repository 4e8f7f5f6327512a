"""Authorizations, from the issue of a code to its exchange for a token."""

from datetime import timedelta

from django.db.models import Q
from django.db.models.functions import Coalesce

from events import clock
from games.refusal import Refusal
from server.accounts import grants, people, tokens
from server.accounts.models import Account, Authorization, Token
from server.accounts.oauth import clients
from server.accounts.tokens import Caller

CODE_LIFETIME = timedelta(minutes=1)
DEVICE_CODE_LIFETIME = timedelta(minutes=15)
TOKEN_LIFETIME = timedelta(days=365)
TOKENS_OF_ONE_APP = 10
"""An app that signs in afresh on every visit loses its oldest tokens, and does not fill the quota."""


def login_of(caller: Caller) -> Token:
    """Lock the caller's account, and refuse any token but a login's."""
    people.locked(caller.id)
    token = people.own_token(caller)
    if not token.login:
        raise Refusal("forbidden", "Only a login can let an app in.", reason="login_required")
    return token


def find(code: str, client_id: str, *, device: bool) -> Authorization | None:
    """Once approved, it is read under its account's lock, and so is redeemed once, and never after a ban."""
    found = Authorization.objects.filter(
        digest=tokens.digest(code), client_id=client_id, user_code__isnull=not device
    )
    if accounts := found.filter(account__isnull=False).values_list("account", "login__account").first():
        people.lock_all(accounts)
        return found.filter(account__suspended=False, account__username__isnull=False).first()
    # An approval that arrives between the two reads is left for the next poll.
    waiting = found.first()
    if waiting:
        waiting.account = None
    return waiting


def make_room(account: Account, app: str, client_id: str) -> None:
    """For one more token of this app, or else refuse."""
    held = Token.objects.filter(account=account, app=app, name=client_id)
    by_use = held.order_by(Coalesce("last_used_at", "created_at").desc())
    held.filter(id__in=by_use[TOKENS_OF_ONE_APP - 1 :].values("id")).delete()
    grants.check_quota(account)


def redeem(authorization: Authorization) -> str:
    """The secret of a new token."""
    account = authorization.account
    assert account is not None
    app = clients.name_of(authorization.redirect_uri) or clients.DEVICE
    make_room(account, app, authorization.client_id)
    scopes = [scope for scope in clients.SCOPES if scope in authorization.scope.split()]
    expires_at = clock.now() + TOKEN_LIFETIME
    token, secret = tokens.issue(account, authorization.client_id, scopes, expires_at, app=app)
    authorization.token_id = token.id
    authorization.save(update_fields=["token_id"])
    return secret


def revoke_token_of(code: str) -> None:
    """A code that comes twice has been stolen, and there is no telling which use was the thief's."""
    spent = Authorization.objects.filter(digest=tokens.digest(code))
    Token.objects.filter(id__in=spent.values("token_id")).delete()


def waiting_device(user_code: str) -> Authorization:
    """The device that shows this code, however the player has spaced or cased it."""
    letters = "".join(filter(str.isalnum, user_code)).upper()
    unanswered = Q(login=None, expires_at__gt=clock.now())
    found = Authorization.objects.filter(unanswered, user_code=f"{letters[:4]}-{letters[4:]}")
    if device := found.select_for_update().first():
        return device
    raise Refusal(
        "not_found", "No device waits with that code. It may have expired.", reason="no_such_device_code"
    )
