"""Getting back into an account without its password."""

from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response

from api.accounts import AccountWithToken, Confirmation, Email, Password, show_with_token
from api.http.authentication import caller_of
from api.http.endpoint import Endpoint
from api.http.inputs import Input
from api.http.operation import Operation
from api.http.routes import Route
from api.http.throttling import PASSWORDS, address_of
from api.http.user_agents import login_name
from api.notices import Code
from server.accounts import people
from server.accounts.rates import Policy
from server.notices import recovery


class RecoveryCode(Struct):
    """It is not shown again."""

    code: str


class NewRecoveryMail(Input, frozen=True):
    email: Email


class Recovery(Input, frozen=True):
    """`code` is the account's recovery code, or one from a mail. `password` is the new one."""

    username: str
    code: Code
    password: Password


class RecoveryCodeView(Endpoint):
    @Operation(
        "createRecoveryCode",
        {201: RecoveryCode},
        scope="manage",
        body=Confirmation,
        cost="heavy",
        per_address=[PASSWORDS],
    )
    def post(self, request: Request, body: Confirmation) -> Response:
        """Get a code to keep, for when you forget your password. It replaces the last one."""
        caller = caller_of(request)
        people.confirm(caller, body.current_password, address_of(request))
        return Response(RecoveryCode(recovery.new_code(caller)), 201)


class RecoveryMailsView(Endpoint):
    authentication_classes = ()

    @Operation(
        "createRecoveryMail",
        {202: None},
        body=NewRecoveryMail,
        cost="light",
        per_address=[Policy("recovery_mails", 20, 3600)],
    )
    def post(self, request: Request, body: NewRecoveryMail) -> Response:
        """Have a code that lasts an hour mailed to a verified address.

        The answer is the same whether or not the address is known.
        """
        recovery.ask_for_mail(body.email)
        return Response(status=202)


class RecoveriesView(Endpoint):
    authentication_classes = ()

    @Operation(
        "recoverAccount",
        {200: AccountWithToken},
        body=Recovery,
        cost="heavy",
        per_address=[Policy("recoveries", 20, 900)],
    )
    def post(self, request: Request, body: Recovery) -> Response:
        """Spend a code on a new password and a new login. All that the old password set up ends."""
        login = recovery.recover(body.username, body.code, body.password, login_name(request))
        return Response(show_with_token(*login))


ROUTES = [
    Route("/me/recovery-code", RecoveryCodeView),
    Route("/recovery-mails", RecoveryMailsView),
    Route("/recoveries", RecoveriesView),
]
