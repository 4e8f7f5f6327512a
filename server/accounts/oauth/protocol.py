"""Authlib's authorization server, and the hooks by which it reaches our storage."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, NamedTuple

from authlib.oauth2 import rfc6749, rfc7009, rfc7636, rfc8628, rfc9207
from authlib.oauth2.rfc6749.requests import BasicOAuth2Payload

from events import clock
from games.refusal import Refusal
from server.accounts import tokens
from server.accounts.models import Account, Authorization, Token
from server.accounts.oauth import clients, codes
from server.accounts.oauth.clients import PublicClient

POLL_SECONDS = 2


class Answer(NamedTuple):
    status: int
    body: dict[str, Any]
    location: str


class Request(rfc6749.OAuth2Request[PublicClient, Any]):
    def __init__(self, parameters: Mapping[str, str]) -> None:
        # Authlib reads the address only to insist on TLS. That is the operator's choice, as for passwords.
        super().__init__("POST", "https://localhost/")
        self.payload = BasicOAuth2Payload(parameters)

    @property
    def form(self) -> Mapping[str, str]:
        return self.payload.data


class Server(rfc6749.AuthorizationServer[PublicClient, Any, Answer]):
    """It is made for each request, since its `issuer` may be the address that the request came to."""

    defer_anonymous_errors = False

    def __init__(self, issuer: str) -> None:
        super().__init__(clients.SCOPES)
        self.register_token_generator("default", _new_token)
        self.register_extension(_Issuer(issuer))
        self.register_grant(_CodeGrant, [_S256()])
        self.register_grant(_DeviceGrant)
        self.register_endpoint(_DeviceEndpoint(self, f"{issuer}/device"))
        self.register_endpoint(_RevocationEndpoint)

    def query_client(self, client_id: str) -> PublicClient | None:
        return PublicClient.named(client_id)

    def create_oauth2_request(self, request: Request | Mapping[str, str]) -> Request:
        return request if isinstance(request, Request) else Request(request)

    def handle_response(self, status: int | None, body: Any, headers: list[tuple[str, str]]) -> Answer:
        return Answer(status or 200, body or {}, dict(headers).get("Location", ""))

    def save_token(self, token: dict[str, Any], request: Any) -> None:
        """It was stored as it was made."""

    def send_signal(self, name: str, *args: Any, **kwargs: Any) -> None:
        """Nothing listens."""


def _new_token(request: Request, scope: str, **_: Any) -> dict[str, Any]:
    try:
        secret = codes.redeem((request.authorization_code or request.credential).row)
    except Refusal as refusal:
        raise rfc6749.InvalidGrantError(refusal.detail) from None
    seconds = int(codes.TOKEN_LIFETIME.total_seconds())
    return {"access_token": secret, "token_type": "Bearer", "expires_in": seconds, "scope": scope}


@dataclass
class _Issuer(rfc9207.IssuerParameter):
    issuer: str

    def get_issuer(self) -> str:
        return self.issuer


class _S256(rfc7636.CodeChallenge):
    SUPPORTED_CODE_CHALLENGE_METHOD = ["S256"]

    def get_authorization_code_challenge(self, authorization_code: "_Code") -> str:
        return authorization_code.row.code_challenge

    def get_authorization_code_challenge_method(self, authorization_code: "_Code") -> str:
        return "S256"


@dataclass
class _Code(rfc6749.AuthorizationCodeMixin, rfc8628.DeviceCredentialMixin):
    row: Authorization

    def get_client_id(self) -> str:
        return self.row.client_id

    def get_redirect_uri(self) -> str:
        return self.row.redirect_uri

    def get_scope(self) -> str:
        return self.row.scope

    def get_user_code(self) -> str:
        return str(self.row.user_code)

    def is_expired(self) -> bool:
        return self.row.expires_at <= clock.now()


class _CodeGrant(rfc6749.AuthorizationCodeGrant[PublicClient, Any, _Code]):
    """The user who grants is the token of a login."""

    TOKEN_ENDPOINT_AUTH_METHODS = ["none"]

    def save_authorization_code(self, code: str, request: Any) -> None:
        Authorization.objects.create(
            digest=tokens.digest(code),
            client_id=request.client.id,
            scope=request.scope,
            redirect_uri=request.payload.redirect_uri,
            code_challenge=request.form["code_challenge"],
            login=request.user,
            account_id=request.user.account_id,
            expires_at=clock.now() + codes.CODE_LIFETIME,
        )

    def query_authorization_code(self, code: str, client: PublicClient) -> _Code | None:
        row = codes.find(code, client.id, device=False)
        return _Code(row) if row and not row.token_id and not _Code(row).is_expired() else None

    def authenticate_user(self, authorization_code: _Code) -> Account | None:
        return authorization_code.row.account

    def delete_authorization_code(self, authorization_code: _Code) -> None:
        """It stays, with its token's id, so that a second use is known."""

    def revoke_authorization_code_tokens(self, code: str, client: PublicClient) -> None:
        codes.revoke_token_of(code)


class _DeviceEndpoint(rfc8628.DeviceAuthorizationEndpoint[PublicClient, Any]):
    CLIENT_AUTH_METHODS = ["none"]
    EXPIRES_IN = int(codes.DEVICE_CODE_LIFETIME.total_seconds())
    INTERVAL = POLL_SECONDS

    def __init__(self, server: Server, page: str) -> None:
        super().__init__(server)
        self._page = page

    def get_verification_uri(self) -> str:
        return self._page

    def save_device_credential(self, client_id: str, scope: str | None, data: dict[str, Any]) -> None:
        Authorization.objects.create(
            digest=tokens.digest(data["device_code"]),
            user_code=data["user_code"],
            client_id=client_id,
            scope=scope or "",
            expires_at=clock.now() + codes.DEVICE_CODE_LIFETIME,
        )


class _DeviceGrant(rfc8628.DeviceCodeGrant[PublicClient, Any, _Code]):
    TOKEN_ENDPOINT_AUTH_METHODS = ["none"]
    _row: Authorization

    def query_device_credential(self, device_code: str) -> _Code | None:
        row = codes.find(device_code, self.request.form["client_id"], device=True)
        if row is None or row.token_id:
            return None
        self._row = row
        return _Code(row)

    def query_user_grant(self, user_code: str) -> tuple[Account, bool] | None:
        account = self._row.account
        return (account, not self._row.denied) if account else None

    def should_slow_down(self, credential: _Code) -> bool:
        now, last = clock.now(), credential.row.polled_at
        Authorization.objects.filter(pk=credential.row.pk).update(polled_at=now)
        # Half the interval, since the network may have held the last poll up.
        return last is not None and now - last < timedelta(seconds=POLL_SECONDS / 2)


@dataclass
class _AppToken(rfc6749.TokenMixin):
    row: Token

    def check_client(self, client: PublicClient) -> bool:
        return client.id == self.row.name


class _RevocationEndpoint(rfc7009.RevocationEndpoint[PublicClient, Any, _AppToken]):
    CLIENT_AUTH_METHODS = ["none"]
    SUPPORTED_TOKEN_TYPES = ("access_token",)

    def query_token(self, token_string: str, token_type_hint: str) -> _AppToken | None:
        row = Token.objects.filter(digest=tokens.digest(token_string), app__isnull=False).first()
        return _AppToken(row) if row else None

    def revoke_token(self, token: _AppToken, request: Any) -> None:
        token.row.delete()
