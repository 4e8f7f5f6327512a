"""What a player is asked, and what comes of the answer."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from authlib.oauth2 import OAuth2Error
from authlib.oauth2.rfc6749 import InvalidRequestError
from django.db import transaction

from games.engine.errors import Invalid
from server.accounts import bots
from server.accounts.oauth import clients, codes
from server.accounts.oauth.protocol import Server
from server.accounts.tokens import Caller

_REDIRECT_RULE = (
    "'redirect_uri' must be https, http on localhost, 127.0.0.1 or [::1], or a scheme with a dot such as"
    " com.example.app:/done. It must be ASCII, with no user, no fragment and none of the answer's parameters."
)


class Question(NamedTuple):
    app: str
    client_id: str
    scopes: list[str]


def check(server: Server, parameters: Mapping[str, str]) -> Any:
    """Authlib's grant for an authorization request. It raises `OAuth2Error`."""
    if not clients.name_of(parameters.get("redirect_uri", "")):
        raise InvalidRequestError(_REDIRECT_RULE)
    return server.get_consent_grant(parameters)


def question(server: Server, parameters: Mapping[str, str]) -> Question:
    return _question(_grant(server, parameters))


@transaction.atomic
def answer(server: Server, caller: Caller, parameters: Mapping[str, str], approve: bool) -> str:
    """The address at which the app hears of the answer."""
    login, grant = codes.login_of(caller), _grant(server, parameters)
    if approve:
        app, client_id, _ = _question(grant)
        codes.make_room(login.account, app, client_id)
    return server.create_authorization_response(grant.request, login if approve else None, grant).location


@transaction.atomic
def device_question(user_code: str) -> Question:
    device = codes.waiting_device(user_code)
    return Question(clients.DEVICE, device.client_id, device.scope.split())


@transaction.atomic
def answer_device(caller: Caller, user_code: str, bot: str | None, approve: bool) -> None:
    login = codes.login_of(caller)
    account = login.account if bot is None else bots.owned(caller, bot)
    device = codes.waiting_device(user_code)
    if approve:
        codes.make_room(account, clients.DEVICE, device.client_id)
    device.login, device.account, device.denied = login, account, not approve
    device.save()


def _grant(server: Server, parameters: Mapping[str, str]) -> Any:
    try:
        return check(server, parameters)
    except OAuth2Error as error:
        raise Invalid(
            error.description or "The app asks for something that no app can have.",
            reason="bad_authorization_request",
            params={"error": error.error},
        ) from None


def _question(grant: Any) -> Question:
    return Question(str(clients.name_of(grant.redirect_uri)), grant.client.id, grant.request.scope.split())
