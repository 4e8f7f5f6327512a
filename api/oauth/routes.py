"""What the consent pages read and send."""

from typing import Annotated, cast

from msgspec import Meta, Struct
from msgspec.structs import asdict
from rest_framework.request import Request
from rest_framework.response import Response

from api.http.authentication import caller_of
from api.http.endpoint import Endpoint
from api.http.inputs import Input
from api.http.operation import Operation
from api.http.routes import Route
from api.oauth.endpoints import LONGEST_PARAMETER, issuer_of
from server.accounts.oauth import consent
from server.accounts.oauth.protocol import Server
from server.accounts.rates import Policy
from server.accounts.tokens import Scope

Parameter = Annotated[str, Meta(max_length=LONGEST_PARAMETER)]
Approve = Annotated[bool, Meta(description="False tells the app that you said no.")]

USER_CODES = Policy("user_codes", 60, 900)


class AuthorizationRequest(Input, frozen=True):
    """The parameters with which an app came to the authorization endpoint."""

    response_type: Parameter = ""
    client_id: Parameter = ""
    redirect_uri: Parameter = ""
    scope: Parameter = ""
    state: Parameter = ""
    code_challenge: Parameter = ""
    code_challenge_method: Parameter = ""

    def parameters(self) -> dict[str, str]:
        return {name: value for name, value in asdict(self).items() if value and isinstance(value, str)}


class NewApproval(AuthorizationRequest, frozen=True):
    """An app's request, and your answer."""

    approve: Approve = True


class DeviceApproval(Input, frozen=True):
    bot: Annotated[str, Meta(description="One of your bots, for it to act as in your place.")] | None = None
    approve: Approve = True


class AppRequest(Struct):
    """Who asks, and for what."""

    app: Annotated[str, Meta(description="The host or scheme of its `redirect_uri`, or `a device`.")]
    client_id: Annotated[str, Meta(description="What it calls itself, which nobody has checked.")]
    scopes: list[Scope]


class Approval(Struct):
    redirect_to: Annotated[str, Meta(description="Where to send the browser, with the answer for the app.")]


def _show(question: consent.Question) -> Response:
    return Response(AppRequest(question.app, question.client_id, cast(list[Scope], question.scopes)))


class RequestView(Endpoint):
    @Operation("getAppRequest", {200: AppRequest}, "manage", query=AuthorizationRequest, cost="light")
    def get(self, request: Request, query: AuthorizationRequest) -> Response:
        """Check an app's request, and read who asks for what."""
        return _show(consent.question(Server(issuer_of(request)), query.parameters()))


class ApprovalsView(Endpoint):
    @Operation(
        "approveApp",
        {201: Approval},
        "manage",
        body=NewApproval,
        cost="light",
        per_account=[Policy("approvals", 60, 600)],
    )
    def post(self, request: Request, body: NewApproval) -> Response:
        """Answer an app's request. Only the token of a login can."""
        server = Server(issuer_of(request))
        address = consent.answer(server, caller_of(request), body.parameters(), body.approve)
        return Response(Approval(address), 201)


class DeviceView(Endpoint):
    @Operation("getDeviceRequest", {200: AppRequest}, "manage", cost="light", per_address=[USER_CODES])
    def get(self, request: Request, code: str) -> Response:
        """Read what the device that shows this code asks for."""
        return _show(consent.device_question(code))

    @Operation(
        "approveDevice", {204: None}, "manage", body=DeviceApproval, cost="light", per_address=[USER_CODES]
    )
    def post(self, request: Request, code: str, body: DeviceApproval) -> Response:
        """Answer the device that shows this code. Only the token of a login can."""
        consent.answer_device(caller_of(request), code, body.bot, body.approve)
        return Response(status=204)


ROUTES = [
    Route("/oauth/request", RequestView),
    Route("/oauth/approvals", ApprovalsView),
    Route("/oauth/devices/{code}", DeviceView),
]
