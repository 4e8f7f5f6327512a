"""Web Push: sent by RFC 8030, encrypted for the browser by RFC 8291, and signed by RFC 8292 (VAPID)."""

import base64
import re
import time

import http_ece
import jwt
import msgspec
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.conf import settings

from games.engine.errors import Invalid
from games.server.keys import store
from games.server.notices.wording import Notice
from games.server.webhooks import addresses, sending
from games.server.webhooks.models import Delivery

KEPT_SECONDS = 24 * 3600
"""How long a push service holds a push for a browser that is off."""
_SIGNATURE_SECONDS = 12 * 3600
_CURVE = ec.SECP256R1()


def public_key() -> str:
    """What a browser takes as `applicationServerKey`."""
    return _public(_private_key())


def stored_keys(p256dh: str, auth: str) -> str:
    """A subscription's keys as a destination's secret, if a push can be encrypted with them."""
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(_CURVE, point := _decoded(p256dh))
    except ValueError:
        point = b""
    if len(point) != 65:
        raise Invalid("That is not an uncompressed P-256 key in base64url.", "subscription", "keys", "p256dh")
    if len(secret := _decoded(auth)) != 16:
        raise Invalid("That is not 16 bytes in base64url.", "subscription", "keys", "auth")
    return f"{_encoded(point)}.{_encoded(secret)}"


def send(delivery: Delivery, notice: Notice) -> sending.Outcome:
    device = delivery.destination
    point, auth = map(_decoded, device.secret.split("."))
    body = http_ece.encrypt(  # type: ignore[no-untyped-call]
        msgspec.json.encode(notice), private_key=ec.generate_private_key(_CURVE), dh=point, auth_secret=auth
    )
    headers = {
        "Authorization": _authorization(device.address),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(KEPT_SECONDS),
        "Urgency": "high" if notice.type in ("your_turn", "deadline") else "normal",
    }
    outcome = sending.post(device.address, headers, body)
    return outcome._replace(gone=outcome.status in (404, 410))


def _authorization(endpoint: str) -> str:
    url, key = addresses.parse(endpoint), _private_key()
    claims = {
        "aud": f"{url.scheme}://{url.netloc.decode()}",
        "exp": int(time.time()) + _SIGNATURE_SECONDS,
        "sub": _contact(),
    }
    return f"vapid t={jwt.encode(claims, key, 'ES256')}, k={_public(key)}"


def _contact() -> str:
    """Apple's service refuses a push whose contact is missing, or is on a local host."""
    contact = (settings.TATAMI_CONTACT or "").removeprefix("mailto:")
    if re.fullmatch(r"[^\s@:]+@[^\s@]+\.[^\s@]+", contact):
        return f"mailto:{contact}"
    site: str = settings.TATAMI_PUBLIC_URL
    return site if site.startswith("https://") else "mailto:tatami@example.com"


def _private_key() -> ec.EllipticCurvePrivateKey:
    def make() -> bytes:
        return ec.generate_private_key(_CURVE).private_numbers().private_value.to_bytes(32)

    return ec.derive_private_key(int.from_bytes(store.secret("web_push", make)), _CURVE)


def _public(key: ec.EllipticCurvePrivateKey) -> str:
    form = serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
    return _encoded(key.public_key().public_bytes(*form))


def _encoded(raw: bytes) -> str:
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


def _decoded(text: str) -> bytes:
    """Empty if it is not base64."""
    try:
        return base64.urlsafe_b64decode(text + "==")
    except ValueError:
        return b""
