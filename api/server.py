"""What a client needs to know of this server."""

from datetime import datetime
from importlib.metadata import version
from typing import Annotated, Literal

from django.conf import settings
from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response

from api.http.endpoint import Endpoint
from api.http.operation import Operation
from api.http.routes import Route
from server.accounts.keys import signing
from server.matches.commands import restores
from server.notices import channels
from server.notices.channels import web_push

_VERSION = version("tatami")


class ServerInfo(Struct):
    """Who runs this server, and what it offers."""

    name: str
    contact: str | None
    version: str
    sign_up: Literal["open", "code", "closed"]
    privacy_url: str | None
    privacy_text: str | None
    notice_channels: list[str]
    web_push_key: str
    signing_keys: list[str]
    restored_at: Annotated[datetime | None, Meta(description="When a restore last discarded some history.")]


class Server(Endpoint):
    @Operation("getServer", {200: ServerInfo}, cost="light")
    def get(self, request: Request) -> Response:
        """Read this server's name and what it offers."""
        info = ServerInfo(
            name=settings.TATAMI_SITE_NAME,
            contact=settings.TATAMI_CONTACT,
            version=_VERSION,
            sign_up=settings.TATAMI_SIGN_UP,
            privacy_url=settings.TATAMI_PRIVACY_URL,
            privacy_text=settings.TATAMI_PRIVACY_TEXT,
            notice_channels=channels.offered(),
            web_push_key=web_push.public_key(),
            signing_keys=signing.public_keys(),
            restored_at=restores.last(),
        )
        return Response(info)


ROUTES = [Route("/server", Server)]
