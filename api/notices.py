"""The caller's devices and e-mail address."""

from datetime import datetime
from functools import partial
from typing import Annotated, cast
from urllib.parse import urlencode

from django.http import HttpResponse
from django.utils.html import format_html
from msgspec import Meta, Struct, field
from rest_framework.request import Request
from rest_framework.response import Response

from api.accounts import Account, show_own
from api.http.assets import POLICY
from api.http.authentication import caller_of
from api.http.endpoint import Endpoint
from api.http.inputs import Input
from api.http.operation import Media, Operation
from api.http.pages import Page, PageQuery, newest_first
from api.http.routes import Route
from games.engine.errors import Invalid
from server.accounts import people
from server.accounts.rates import Policy
from server.notices import devices, preferences
from server.notices.webhooks.models import Destination

Code = Annotated[str, Meta(max_length=100, description="Case, spaces and hyphens do not matter.")]


class PushKeys(Input, frozen=True):
    p256dh: Annotated[str, Meta(max_length=200)]
    auth: Annotated[str, Meta(max_length=200)]


class PushSubscription(Input, frozen=True):
    """What a browser's `PushSubscription.toJSON()` gives."""

    endpoint: Annotated[str, Meta(max_length=2000, description="An http or https URL on a public address.")]
    keys: PushKeys
    expiration_time: float | None = field(default=None, name="expirationTime")


class NewDevice(Input, frozen=True):
    """`web_push` takes a `subscription`, and `fcm` a registration `token`."""

    kind: devices.Kind
    subscription: PushSubscription | None = None
    token: Annotated[str, Meta(pattern=r"^[!-~]+$", max_length=4096)] | None = None


class Device(Struct):
    """A browser or phone that gets pushes. `current` marks one that the token in use added."""

    id: str
    kind: devices.Kind
    current: bool
    created_at: datetime


class Verification(Input, frozen=True):
    code: Code


def show_device(token_id: str, device: Destination) -> Device:
    return Device(
        device.id, cast(devices.Kind, device.channel), device.login_id == token_id, device.created_at
    )


_ONWARD = (
    '<!doctype html><html lang="en"><title>Stop these mails</title><link rel="icon" href="data:,">'
    '<meta http-equiv="refresh" content="0; url={0}"><a href="{0}">Stop these mails</a></html>'
)


class DevicesView(Endpoint):
    @Operation("listDevices", {200: Page[Device]}, scope="manage", query=PageQuery, cost="light")
    def get(self, request: Request, query: PageQuery) -> Response:
        """List the devices that get your notices, newest first."""
        caller = caller_of(request)
        own = newest_first(partial(devices.listed, caller))
        return self.page(query, own, partial(show_device, caller.token_id))

    @Operation(
        "createDevice",
        {201: Device},
        scope="manage",
        body=NewDevice,
        cost="heavy",
        per_account=[Policy("new_devices", 30, 60)],
    )
    def post(self, request: Request, body: NewDevice) -> Response:
        """Have your notices pushed to a browser or a phone.

        It lasts as long as the token in use. Adding the same one again answers with the same `id`.
        """
        caller, browser = caller_of(request), body.subscription
        if body.kind == "web_push" and browser and not body.token:
            device = devices.add_browser(caller, browser.endpoint, browser.keys.p256dh, browser.keys.auth)
        elif body.kind == "fcm" and body.token and not browser:
            device = devices.add_app(caller, body.token)
        else:
            field = "token" if body.kind == "fcm" else "subscription"
            raise Invalid(
                f"A device of kind `{body.kind}` takes `{field}`, and nothing else.",
                field,
                reason="wrong_device_field",
                params={"kind": body.kind, "field": field},
            )
        return Response(show_device(caller.token_id, device), 201)


class DeviceView(Endpoint):
    @Operation("deleteDevice", {204: None}, scope="manage", cost="light")
    def delete(self, request: Request, id: str) -> Response:
        """Stop pushing to a device."""
        devices.delete(caller_of(request), id)
        return Response(status=204)


class VerificationView(Endpoint):
    @Operation(
        "verifyEmail",
        {200: Account},
        scope="manage",
        body=Verification,
        cost="light",
        per_account=[Policy("verifications", 20, 900)],
    )
    def post(self, request: Request, body: Verification) -> Response:
        """Prove that your e-mail address is yours, with the code that was mailed to it."""
        caller = caller_of(request)
        preferences.verify(caller, body.code)
        return Response(show_own(people.account_of(caller)))


class UnsubscribeView(Endpoint):
    authentication_classes = ()

    @Operation("openUnsubscribe", {200: Media("text/html", "Leads on to the web client.")}, cost="light")
    def get(self, request: Request, code: str) -> HttpResponse:
        """Open a mail's link for unsubscribing.

        It changes nothing, since mail scanners open links too.
        """
        page = format_html(_ONWARD, "/#/unsubscribe?" + urlencode({"code": code}))
        return HttpResponse(page, headers={"Content-Security-Policy": POLICY})

    @Operation(
        "unsubscribe",
        {204: None},
        body=Media("application/x-www-form-urlencoded", "`List-Unsubscribe=One-Click`, which is not read."),
        cost="light",
        per_address=[Policy("unsubscribes", 120, 60)],
    )
    def post(self, request: Request, code: str, body: bytes) -> Response:
        """Stop notices by mail, with the code in a mail's link.

        A mail program does this for its own button, by RFC 8058.
        """
        preferences.unsubscribe(code)
        return Response(status=204)


ROUTES = [
    Route("/devices", DevicesView),
    Route("/devices/{id}", DeviceView),
    Route("/me/email/verify", VerificationView),
    Route("/unsubscribe/{code}", UnsubscribeView),
]
