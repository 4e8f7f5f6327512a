"""OAuth's own endpoints. They stand outside the API's prefix, and speak forms and OAuth's errors."""

from collections.abc import Callable
from urllib.parse import parse_qsl, urlencode

from authlib.oauth2 import OAuth2Error
from authlib.oauth2.rfc6749 import InvalidRequestError
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from rest_framework.request import Request

from api.http.endpoint import Endpoint
from api.http.operation import Media, Operation
from api.http.plain import read_only
from api.http.throttling import DEVICE_CODES
from server.accounts.oauth import clients, consent
from server.accounts.oauth.protocol import Answer, Server

LONGEST_PARAMETER = 2000
_FORM = Media("application/x-www-form-urlencoded", "OAuth's parameters.")
_ASKED = (
    "response_type",
    "client_id",
    "redirect_uri",
    "scope",
    "state",
    "code_challenge",
    "code_challenge_method",
)


def issuer_of(request: HttpRequest | Request) -> str:
    return str(settings.TATAMI_PUBLIC_URL) or f"{request.scheme}://{request.get_host()}"


@read_only
def metadata(request: HttpRequest) -> HttpResponse:
    """RFC 8414."""
    issuer = issuer_of(request)
    return JsonResponse(
        {
            "issuer": issuer,
            "authorization_endpoint": f"{issuer}/oauth/authorize",
            "token_endpoint": f"{issuer}/oauth/token",
            "device_authorization_endpoint": f"{issuer}/oauth/device",
            "revocation_endpoint": f"{issuer}/oauth/revoke",
            "scopes_supported": clients.SCOPES,
            "response_types_supported": ["code"],
            "response_modes_supported": ["query"],
            "grant_types_supported": clients.GRANT_TYPES,
            "code_challenge_methods_supported": ["S256"],
            "token_endpoint_auth_methods_supported": ["none"],
            "revocation_endpoint_auth_methods_supported": ["none"],
            "authorization_response_iss_parameter_supported": True,
        }
    )


@read_only
def authorize(request: HttpRequest) -> HttpResponse:
    """Lead to the consent page.

    An error is shown here, and not sent to the app: anybody may name any `redirect_uri`, so that would be
    an open redirect (RFC 9700, 4.11.2).
    """
    try:
        parameters = _parameters(request.META["QUERY_STRING"].encode("latin-1"))
        consent.check(Server(issuer_of(request)), parameters)
    except OAuth2Error as error:
        return _refuse(error)
    return _to_page("authorize", {name: parameters[name] for name in _ASKED if name in parameters})


@read_only
def device_page(request: HttpRequest) -> HttpResponse:
    """An address short enough to type."""
    return _to_page("device", {"code": request.GET.get("user_code", "")[:20]})


class FormEndpoint(Endpoint):
    # An app may still be sending the token that it has come to replace.
    authentication_classes = ()

    def answer(self, body: bytes, respond: Callable[[Server, dict[str, str]], Answer]) -> HttpResponse:
        try:
            parameters = _parameters(body)
        except OAuth2Error as error:
            return _refuse(error)
        with transaction.atomic():
            answer = respond(Server(issuer_of(self.request)), parameters)
        return JsonResponse(answer.body, status=answer.status)


class TokenEndpoint(FormEndpoint):
    @Operation("exchangeCode", {200: dict}, body=_FORM, cost="light")
    def post(self, request: Request, body: bytes) -> HttpResponse:
        return self.answer(body, Server.create_token_response)


class DeviceEndpoint(FormEndpoint):
    @Operation("authorizeDevice", {200: dict}, body=_FORM, cost="light", per_address=[DEVICE_CODES])
    def post(self, request: Request, body: bytes) -> HttpResponse:
        return self.answer(
            body, lambda server, form: server.create_endpoint_response("device_authorization", form)
        )


class RevocationEndpoint(FormEndpoint):
    @Operation("revokeAppToken", {200: dict}, body=_FORM, cost="light")
    def post(self, request: Request, body: bytes) -> HttpResponse:
        return self.answer(body, lambda server, form: server.create_endpoint_response("revocation", form))


def _parameters(form: bytes) -> dict[str, str]:
    """As RFC 6749 has it, one without a value is left out, and none may come twice."""
    try:
        pairs = parse_qsl(form.decode(), errors="strict", max_num_fields=50)
    except ValueError:
        raise InvalidRequestError("The parameters must be a form of up to 50 fields, in UTF-8.") from None
    if form.lstrip().startswith(b"{"):
        raise InvalidRequestError("Send the parameters as application/x-www-form-urlencoded, not as JSON.")
    if len(dict(pairs)) < len(pairs):
        raise InvalidRequestError("A parameter is given more than once.")
    if any(len(value) > LONGEST_PARAMETER or "\0" in value for _, value in pairs):
        raise InvalidRequestError(f"A parameter has up to {LONGEST_PARAMETER} characters, and no NUL.")
    return dict(pairs)


def _refuse(error: OAuth2Error) -> HttpResponse:
    return JsonResponse(dict(error.get_body()), status=400)


def _to_page(page: str, query: dict[str, str]) -> HttpResponse:
    return HttpResponse(status=303, headers={"Location": f"/#/{page}?{urlencode(query)}"})
