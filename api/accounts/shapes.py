"""What the account routes take and answer."""

from datetime import datetime
from typing import Annotated, cast

from msgspec import UNSET, Meta, Struct, UnsetType

from api.http.inputs import Input
from games.server.accounts import models
from games.server.accounts.tokens import Kind
from games.server.notices import preferences, recovery
from games.server.webhooks import outbox

Username = Annotated[
    str,
    Meta(
        description="2 to 32 ASCII letters, digits, `-` or `_`, starting with a letter or digit.",
        examples=["ada"],
    ),
]
Player = Annotated[str, Meta(description="An account's name, `@name` or id.", examples=["ben"])]
Password = Annotated[str, Meta(description="8 to 256 characters.", examples=["correct horse battery"])]
Email = Annotated[str, Meta(max_length=320, examples=["ada@example.com"])]
CurrentPassword = Annotated[str, Meta(description="The password so far. A guest has none.")]


class Account(Struct):
    """A player, a guest or a bot. Its id never changes, but its name may.

    The fields from `email` on are shown only to its own token, if that has the `manage` scope.
    """

    id: str
    username: str
    kind: Kind
    created_at: datetime
    moderator: Annotated[bool, Meta(description="Present, and true, for a moderator.")] | UnsetType = UNSET
    email: str | UnsetType | None = UNSET
    email_verified: bool | UnsetType = UNSET
    email_notices: bool | UnsetType = UNSET
    notices: list[outbox.Kind] | UnsetType = UNSET
    has_recovery_code: bool | UnsetType = UNSET


class AccountWithToken(Struct):
    """An account and a new token for it, which is not shown again."""

    account: Account
    token: str


class NewAccount(Input, frozen=True):
    """A name and a password for a player, or neither for a guest."""

    username: Username | None = None
    password: Password | None = None
    code: Annotated[str, Meta(description="The sign-up code, if `GET /server` asks for one.")] | None = None


class Login(Input, frozen=True):
    username: str
    password: str


class AccountChange(Input, frozen=True):
    """What to change. A new password or `email` needs `current_password`."""

    username: Username | None = None
    password: Password | None = None
    current_password: CurrentPassword | None = None
    keep_tokens: Annotated[
        bool, Meta(description="The new password is routine, and ends nothing but your other logins.")
    ] = False
    email: Email | UnsetType | None = UNSET
    email_notices: bool | None = None
    notices: tuple[outbox.Kind, ...] | None = None


class Confirmation(Input, frozen=True):
    current_password: CurrentPassword | None = None


def show_account(account: models.Account) -> Account:
    return Account(
        account.id,
        str(account.username),
        cast(Kind, account.kind),
        account.created_at,
        account.moderator or UNSET,
    )


def show_own(account: models.Account) -> Account:
    """With what only its owner may see."""
    shown = show_account(account)
    if account.kind != "bot":
        chosen = preferences.of(account.id)
        shown.email, shown.email_verified = chosen.email, chosen.email_verified
        shown.email_notices, shown.notices = chosen.email_notices, chosen.kinds
        shown.has_recovery_code = recovery.has_code(account.id)
    return shown


def show_with_token(account: models.Account, token: str) -> AccountWithToken:
    return AccountWithToken(show_own(account), token)
