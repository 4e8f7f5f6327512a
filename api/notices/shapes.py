"""What the routes of devices and addresses take and answer."""

from datetime import datetime
from typing import Annotated, cast

from msgspec import Meta, Struct, field

from api.http.inputs import Input
from games.server.notices import devices
from games.server.webhooks.models import Destination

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
