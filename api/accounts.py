"""Signing up, logging in, and the caller's own account."""

from datetime import datetime
from typing import Annotated, Any, cast

from django.db import transaction
from msgspec import UNSET, Meta, Struct, UnsetType
from rest_framework.request import Request
from rest_framework.response import Response

from api.http.authentication import caller_of
from api.http.endpoint import Endpoint
from api.http.inputs import Input
from api.http.operation import Operation
from api.http.routes import Route
from api.http.throttling import PASSWORDS, address_of
from api.http.user_agents import login_name
from server.accounts import admission, erasure, models, people, personal_data
from server.accounts.rates import Policy
from server.accounts.tokens import Kind
from server.notices import outbox, preferences, recovery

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
    created_at: (
        Annotated[datetime, Meta(description="Left out for a token with only `identity`.")] | UnsetType
    ) = UNSET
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


class AccountsView(Endpoint):
    # A client whose token has died may still be sending it when it starts afresh.
    authentication_classes = ()

    @Operation(
        "createAccount",
        {201: AccountWithToken},
        body=NewAccount,
        cost="heavy",
        per_address=[Policy("sign_ups", 30, 600), Policy("daily_sign_ups", 300, 86_400)],
    )
    def post(self, request: Request, body: NewAccount) -> Response:
        """Sign up as a player, or with `{}` as a guest."""
        admission.check(body.code)
        return Response(
            show_with_token(*people.sign_up(body.username, body.password, login_name(request))), 201
        )


class LoginView(Endpoint):
    authentication_classes = ()

    @Operation("logIn", {200: AccountWithToken}, body=Login, cost="heavy", per_address=[PASSWORDS])
    def post(self, request: Request, body: Login) -> Response:
        """Get a new token with every scope."""
        login = people.log_in(body.username, body.password, address_of(request), login_name(request))
        return Response(show_with_token(*login))


class LogoutView(Endpoint):
    @Operation("logOut", {204: None}, scope="any", cost="light")
    def post(self, request: Request) -> Response:
        """Revoke the token in use."""
        people.log_out(caller_of(request))
        return Response(status=204)


class MeView(Endpoint):
    @Operation("getMe", {200: Account}, scope="any", cost="light")
    def get(self, request: Request) -> Response:
        """Read the account that the token belongs to."""
        caller = caller_of(request)
        account = people.account_of(caller)
        if caller.scopes == {"identity"}:
            return Response(Account(account.id, str(account.username), caller.kind))
        return Response(show_own(account) if caller.may("manage") else show_account(account))

    @Operation(
        "updateMe", {200: Account}, scope="manage", body=AccountChange, cost="heavy", per_address=[PASSWORDS]
    )
    def patch(self, request: Request, body: AccountChange) -> Response:
        """Change your name, password, e-mail address or notices.

        A guest that sets a password becomes a player. A new password ends your other logins and, without
        `keep_tokens`, your tokens, bots' tokens, webhooks, recovery code and e-mail address.
        An address is mailed a code, and is used only once that is given to `/me/email/verify`.
        """
        caller = caller_of(request)
        if body.password is not None or body.email is not UNSET:
            people.confirm(caller, body.current_password, address_of(request))
        with transaction.atomic():
            account = people.change(caller, body.username, body.password, body.keep_tokens)
            preferences.change(caller, body.email, body.notices, body.email_notices)
        return Response(show_own(account))

    @Operation(
        "deleteMe", {204: None}, scope="manage", body=Confirmation, cost="heavy", per_address=[PASSWORDS]
    )
    def delete(self, request: Request, body: Confirmation) -> Response:
        """Erase your account and your bots.

        Their matches are left or resigned, and stay whole for the other players.
        """
        caller = caller_of(request)
        people.confirm(caller, body.current_password, address_of(request))
        erasure.erase_person(caller)
        return Response(status=204)


class MyDataView(Endpoint):
    @Operation(
        "getMyData",
        {200: dict[str, Any]},
        scope="manage",
        cost="heavy",
        per_account=[Policy("personal_data", 10, 600)],
        reads_results=True,
    )
    def get(self, request: Request) -> Response:
        """Read everything that is stored about you, without secrets.

        It is for a person to keep, so its members may change. A match's moves are in its export.
        """
        return Response(personal_data.of(people.account_of(caller_of(request))))


ROUTES = [
    Route("/accounts", AccountsView),
    Route("/login", LoginView),
    Route("/logout", LogoutView),
    Route("/me", MeView),
    Route("/me/data", MyDataView),
]
