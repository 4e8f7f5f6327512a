"""Web Push: sent by RFC 8030, encrypted for the browser by RFC 8291, and signed by RFC 8292 (VAPID)."""

import base64
import logging
import re
import secrets
from functools import lru_cache

import jwt
import msgspec
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from django.conf import settings

from events import clock
from games.engine.errors import Invalid
from server.accounts.keys import store
from server.notices.webhooks import addresses, sending
from server.notices.webhooks.models import Delivery
from server.notices.wording import Notice

logger = logging.getLogger(__name__)

KEPT_SECONDS = 24 * 3600
"""How long a push service holds a push for a browser that is off."""
_SIGNATURE_SECONDS = 12 * 3600
_RECORD_SIZE = 4096
_CURVE = ec.SECP256R1()


def public_key() -> str:
    """What a browser takes as `applicationServerKey`."""
    return _encoded(_point(_private_key(store.secret("web_push", _new_secret))))


def stored_keys(p256dh: str, auth: str) -> str:
    """A subscription's keys as a destination's secret, if a push can be encrypted with them."""
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(_CURVE, point := _decoded(p256dh))
    except ValueError:
        point = b""
    if len(point) != 65:
        raise Invalid(
            "That is not an uncompressed P-256 key in base64url.",
            "subscription",
            "keys",
            "p256dh",
            reason="malformed_push_key",
        )
    if len(secret := _decoded(auth)) != 16:
        raise Invalid(
            "That is not 16 bytes in base64url.",
            "subscription",
            "keys",
            "auth",
            reason="malformed_push_secret",
        )
    return f"{_encoded(point)}.{_encoded(secret)}"


def send(delivery: Delivery, notice: Notice) -> sending.Outcome:
    device = delivery.destination
    point, auth = map(_decoded, device.secret.split("."))
    body = _encrypted(msgspec.json.encode(notice), point, auth)
    url = addresses.parse(device.address)
    headers = {
        "Authorization": _authorization(f"{url.scheme}://{url.netloc.decode()}"),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "Topic": notice.topic(device.secret),
        "TTL": str(KEPT_SECONDS),
        "Urgency": "high" if notice.type in ("your_turn", "deadline") else "normal",
    }
    outcome = sending.post(device.address, headers, body)
    if outcome.error:
        logger.warning("A push was not taken", extra={"status": outcome.status, "host": url.host})
    return outcome._replace(gone=outcome.status in (404, 410))


def _encrypted(content: bytes, browser: bytes, auth: bytes) -> bytes:
    """One `aes128gcm` record, for the browser with this public key and secret."""
    key, salt = ec.generate_private_key(_CURVE), secrets.token_bytes(16)
    shared = key.exchange(ec.ECDH(), ec.EllipticCurvePublicKey.from_encoded_point(_CURVE, browser))
    own = _point(key)
    material = HKDF(hashes.SHA256(), 32, auth, b"WebPush: info\0" + browser + own).derive(shared)
    secret, nonce = (
        HKDF(hashes.SHA256(), size, salt, b"Content-Encoding: %s\0" % name).derive(material)
        for size, name in ((16, b"aes128gcm"), (12, b"nonce"))
    )
    header = salt + _RECORD_SIZE.to_bytes(4) + len(own).to_bytes(1) + own
    return header + AESGCM(secret).encrypt(nonce, content + b"\2", None)


def _authorization(service: str) -> str:
    """Apple's service asks that a token be renewed no more than once an hour."""
    return _signed(
        store.secret("web_push", _new_secret), service, _contact(), int(clock.timestamp()) // 3600 * 3600
    )


@lru_cache(maxsize=64)
def _signed(secret: bytes, service: str, contact: str, hour: int) -> str:
    key = _private_key(secret)
    token = jwt.encode({"aud": service, "exp": hour + _SIGNATURE_SECONDS, "sub": contact}, key, "ES256")
    return f"vapid t={token}, k={_encoded(_point(key))}"


def _contact() -> str:
    """Apple's service refuses a push whose contact is missing, or is on a local host."""
    contact = (settings.TATAMI_CONTACT or "").removeprefix("mailto:")
    if re.fullmatch(r"[^\s@:]+@[^\s@]+\.[^\s@]+", contact):
        return f"mailto:{contact}"
    site: str = settings.TATAMI_PUBLIC_URL
    return site if site.startswith("https://") else "mailto:tatami@example.com"


def _new_secret() -> bytes:
    return ec.generate_private_key(_CURVE).private_numbers().private_value.to_bytes(32)


def _private_key(secret: bytes) -> ec.EllipticCurvePrivateKey:
    return ec.derive_private_key(int.from_bytes(secret), _CURVE)


def _point(key: ec.EllipticCurvePrivateKey) -> bytes:
    form = serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
    return key.public_key().public_bytes(*form)


def _encoded(raw: bytes) -> str:
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


def _decoded(text: str) -> bytes:
    """Empty if it is not base64."""
    try:
        return base64.urlsafe_b64decode(text + "==")
    except ValueError:
        return b""
