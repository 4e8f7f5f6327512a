"""What an app may ask for, and what it is called. Nothing is known of it but its request."""

import re
from dataclasses import dataclass
from urllib.parse import parse_qs, urlsplit

from authlib.oauth2.rfc6749 import ClientMixin
from authlib.oauth2.rfc8628 import DEVICE_CODE_GRANT_TYPE

from games.engine.errors import Invalid
from server import texts
from server.accounts.tokens import Scope

SCOPES: tuple[Scope, ...] = ("identity", "read", "play")
GRANT_TYPES = ("authorization_code", DEVICE_CODE_GRANT_TYPE)
LONGEST_CLIENT_ID = 200
DEVICE = "a device"
"""The name of any app that has no `redirect_uri`. No host or scheme can be spelt so."""

# Stricter than any URL parser, so that the player's browser cannot find another host in it than we do.
_PORT_AND_PATH = r"(?::\d{1,5})?(?:[/?].*)?"
_REDIRECTS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"https://((?:[a-z0-9][a-z0-9-]*\.)*[a-z0-9][a-z0-9-]*|\[::1\]){_PORT_AND_PATH}",
        rf"http://(localhost|127\.0\.0\.1|\[::1\]){_PORT_AND_PATH}",
        # The dot rules out `javascript:` and its kin. The colon keeps a scheme from passing for a host.
        r"([a-z][a-z0-9+-]*(?:\.[a-z0-9+-]+)+:)(?:/(?!/)|//[a-z0-9.-]*(?=[/?]|$)|(?!/)).*",
    )
]
_URI_CHARACTERS = re.compile(r"[A-Za-z0-9._~:/?\[\]@!$&'()*+,;=%-]+")


def name_of(redirect_uri: str) -> str | None:
    """The host or the scheme to which a code would go, or None if none may go there."""
    if not _URI_CHARACTERS.fullmatch(redirect_uri):
        return None
    found = next(filter(None, (pattern.fullmatch(redirect_uri) for pattern in _REDIRECTS)), None)
    if found is None or parse_qs(urlsplit(redirect_uri).query).keys() & {"code", "state", "iss", "error"}:
        return None
    return found[1].lower()


@dataclass(frozen=True)
class PublicClient(ClientMixin):
    """An app, by what it calls itself. It has no secret."""

    id: str

    @classmethod
    def named(cls, client_id: str) -> "PublicClient | None":
        try:
            texts.line(client_id, "`client_id`", "client_id")
        except Invalid:
            return None
        return cls(client_id) if len(client_id) <= LONGEST_CLIENT_ID else None

    def get_client_id(self) -> str:
        return self.id

    def get_default_redirect_uri(self) -> None:
        return None

    def get_allowed_scope(self, scope: str | None) -> str:
        asked = (scope or "").split() or ["identity"]
        return " ".join(each for each in SCOPES if each in asked)

    def check_redirect_uri(self, redirect_uri: str) -> bool:
        return name_of(redirect_uri) is not None

    def check_endpoint_auth_method(self, method: str, endpoint: str) -> bool:
        return method == "none"

    def check_response_type(self, response_type: str) -> bool:
        return response_type == "code"

    def check_grant_type(self, grant_type: str) -> bool:
        return grant_type in GRANT_TYPES
