from typing import Any

from django.db import transaction
from msgspec import UNSET
from rest_framework.request import Request
from rest_framework.response import Response

from api.accounts.shapes import (
    Account,
    AccountChange,
    AccountWithToken,
    Confirmation,
    Login,
    NewAccount,
    show_account,
    show_own,
    show_with_token,
)
from api.http.authentication import caller_of
from api.http.endpoint import Endpoint
from api.http.operation import Operation
from api.http.throttling import PASSWORDS, address_of
from games.server.accounts import admission, erasure, people, personal_data
from games.server.accounts.rates import Policy
from games.server.notices import preferences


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
        return Response(show_with_token(*people.sign_up(body.username, body.password)), 201)


class LoginView(Endpoint):
    authentication_classes = ()

    @Operation("logIn", {200: AccountWithToken}, body=Login, cost="heavy", per_address=[PASSWORDS])
    def post(self, request: Request, body: Login) -> Response:
        """Get a new token with every scope."""
        return Response(show_with_token(*people.log_in(body.username, body.password, address_of(request))))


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
        show = show_own if caller.may("manage") else show_account
        return Response(show(people.account_of(caller)))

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
        reads_endings=True,
    )
    def get(self, request: Request) -> Response:
        """Read everything that is stored about you, without secrets.

        It is for a person to keep, so its members may change. A match's moves are in its export.
        """
        return Response(personal_data.of(people.account_of(caller_of(request))))
