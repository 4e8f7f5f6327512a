"""Issuing tokens and finding out whose one is. Only digests are stored."""

import hashlib
import secrets
from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from typing import Any, Literal, TypeAlias

from msgspec import Struct

from events import clock
from events.batching import batched
from events.sql import query
from games.refusal import Refusal
from server import signals
from server.accounts.models import Account, Token

Scope: TypeAlias = Literal["read", "play", "manage", "identity"]
Kind: TypeAlias = Literal["player", "guest", "bot"]
SCOPES: tuple[Scope, ...] = ("read", "play", "manage")
"""Those of a login. Each includes `identity`."""
# A token's last use is noted this seldom, so that a request costs no write.
LAST_USE_PRECISION = timedelta(minutes=5)


class Caller(Struct, frozen=True):
    """The account behind a request, and the token that it came with."""

    id: str
    kind: Kind
    token_id: str
    scopes: frozenset[Scope]

    def may(self, scope: Scope) -> bool:
        return scope in self.scopes or scope == "identity" or (scope == "read" and "play" in self.scopes)


def issue(
    account: Account,
    name: str,
    scopes: Iterable[Scope] = SCOPES,
    expires_at: datetime | None = None,
    *,
    login: bool = False,
    app: str | None = None,
) -> tuple[Token, str]:
    """A new token and its secret, which cannot be had again."""
    secret = "tatami_" + secrets.token_hex(24)
    token = Token.objects.create(
        account=account,
        digest=digest(secret),
        name=name,
        scopes=list(scopes),
        expires_at=expires_at,
        login=login,
        app=app,
    )
    return token, secret


@batched
def _find(digests: list[bytes]) -> list[tuple[Any, ...] | None]:
    rows = query(
        "SELECT t.digest, a.id, a.kind, a.suspended, t.id, t.scopes, t.expires_at, t.last_used_at"
        " FROM token t JOIN account a ON a.id = t.account_id WHERE t.digest = ANY(%s)",
        (digests,),
    )
    found = {row[0]: row[1:] for row in rows}
    return [found.get(each) for each in digests]


def authenticate(secret: str) -> Caller:
    row = _find(digest(secret))
    if row is None:
        raise Refusal("unauthenticated", "The token is unknown, or has been revoked.", reason="token_revoked")
    account_id, kind, suspended, token_id, scopes, expires_at, last_used_at = row
    now = clock.now()
    if expires_at and expires_at <= now:
        raise Refusal("unauthenticated", "The token has expired.", reason="token_expired")
    if suspended:
        raise suspension(account_id)
    if last_used_at is None or now - last_used_at >= LAST_USE_PRECISION:
        _note_use(token_id, now)
    return Caller(account_id, kind, token_id, frozenset(scopes))


def suspension(account_id: str) -> Refusal:
    """What a suspended account is told, whatever it asks."""
    why = "".join(reason or "" for _, reason in signals.ban_reason.send(None, account=account_id))
    detail = "This account has been suspended." + (f" The reason given: {why}" if why else "")
    return Refusal("account_suspended", detail, params={"why": why})


def still_valid(token_ids: Collection[str]) -> set[str]:
    """Those of the tokens that could be used now. Open streams end when theirs cannot."""
    rows = query(
        "SELECT t.id FROM token t JOIN account a ON a.id = t.account_id"
        " WHERE t.id = ANY(%s) AND NOT a.suspended AND (t.expires_at IS NULL OR t.expires_at > %s)",
        (list(token_ids), clock.now()),
    )
    return {token_id for (token_id,) in rows}


def _note_use(token_id: str, now: datetime) -> None:
    # Of many requests at once one writes, and none waits for it.
    query(
        "UPDATE token SET last_used_at = %s"
        " WHERE id = (SELECT id FROM token WHERE id = %s FOR NO KEY UPDATE SKIP LOCKED)",
        (now, token_id),
    )


def digest(secret: str) -> bytes:
    return hashlib.sha256(secret.encode()).digest()
