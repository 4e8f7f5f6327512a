"""What the token routes take and answer."""

from datetime import datetime
from typing import Annotated, cast

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict

from api.http.inputs import Input
from games.server.accounts import models
from games.server.accounts.tokens import Caller, Scope


class NewToken(Input, frozen=True):
    """Without `expires_at`, the new token lasts as long as the one that asks for it."""

    name: Annotated[str, Meta(min_length=1, max_length=100, examples=["laptop"])]
    scopes: Annotated[list[Scope], Meta(min_length=1)]
    expires_at: Annotated[datetime, Meta(tz=True)] | UnsetType | None = UNSET


class Token(Struct):
    """A token, without its secret."""

    id: str
    name: str
    scopes: list[Scope]
    login: Annotated[bool, Meta(description="Whether it came from signing up or logging in.")]
    current: Annotated[bool, Meta(description="Whether this request was made with it.")]
    created_at: datetime
    expires_at: datetime | None
    last_used_at: Annotated[datetime | None, Meta(description="Up to five minutes behind.")]


class TokenWithSecret(Token):
    """A new token. Its secret, `token`, is not shown again."""

    token: str


class StreamTicket(Struct):
    """Opens streams as `?ticket=`, until it expires or its token is revoked."""

    ticket: str
    expires_at: datetime


def show_token(caller: Caller, token: models.Token) -> Token:
    return Token(
        id=token.id,
        name=token.name,
        scopes=cast(list[Scope], token.scopes),
        login=token.login,
        current=token.id == caller.token_id,
        created_at=token.created_at,
        expires_at=token.expires_at,
        last_used_at=token.last_used_at,
    )


def show_with_secret(caller: Caller, token: models.Token, secret: str) -> TokenWithSecret:
    return TokenWithSecret(**asdict(show_token(caller, token)), token=secret)
