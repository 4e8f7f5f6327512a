"""Signing an export, and checking who did: Ed25519 over RFC 8785, as docs/records.md describes."""

import base64
import json
from collections.abc import Mapping
from typing import Annotated, Any

import msgspec
import rfc8785
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from msgspec import Meta, Struct

_NOT_SIGNED = ("signature", "cursor")
_KEEPING_FLOATS = msgspec.json.Decoder(float_hook=lambda text: msgspec.Raw(rfc8785.dumps(float(text))))
# One byte each for a digit, for what can stand before a number, and for the first of four in UTF-8.
_BYTE_KINDS = bytes.maketrans(b"123456789,[-\xf1\xf2\xf3\xf4", b"000000000:::\xf0\xf0\xf0\xf0")


class Signature(Struct, frozen=True):
    """Ed25519 over the RFC 8785 form of the export without `signature` and `cursor`."""

    key: Annotated[str, Meta(description="The public key in base64url, as in a server's `signing_keys`.")]
    value: Annotated[str, Meta(description="The signature in base64url.")]


def public_key(key: Ed25519PrivateKey) -> str:
    return _encoded(key.public_key().public_bytes_raw())


def sign(document: Mapping[str, Any], key: Ed25519PrivateKey) -> Signature:
    """`document` has an export's fields, as plain values or as msgspec encodes them."""
    return Signature(public_key(key), _encoded(key.sign(_canonical(document))))


def signer(document: Mapping[str, Any]) -> str | None:
    """The key that signed exactly this export. None if its signature is missing, malformed or wrong."""
    try:
        signature = msgspec.convert(document.get("signature"), Signature)
        key = _decoded(signature.key)
        Ed25519PublicKey.from_public_bytes(key).verify(_decoded(signature.value), _canonical(document))
    except (InvalidSignature, ValueError, msgspec.ValidationError):
        return None
    return _encoded(key)


def _canonical(document: Mapping[str, Any]) -> bytes:
    plain = msgspec.json.encode({name: value for name, value in document.items() if name not in _NOT_SIGNED})
    if _needs_care(plain):
        # An edition may hold 2^53, which the library takes only as the double that the RFC reads it as.
        return rfc8785.dumps(json.loads(plain, parse_int=float))
    # Several times faster than the library, which is left only the numbers with a fraction.
    return msgspec.json.encode(_KEEPING_FLOATS.decode(plain), order="sorted")


def _needs_care(plain: bytes) -> bool:
    """Whether it may hold an integer that no double does, or a character that UTF-16 sorts out of turn."""
    kinds = plain.translate(_BYTE_KINDS)
    return b"\xf0" in kinds or b":" + b"0" * 16 in kinds


def _encoded(raw: bytes) -> str:
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


def _decoded(text: str) -> bytes:
    raw = base64.urlsafe_b64decode(text + "==")
    # The decoder passes over stray characters and spare bits.
    if _encoded(raw) != text.rstrip("="):
        raise ValueError("Not base64url.")
    return raw
