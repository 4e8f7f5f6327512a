"""The key with which this server signs exports."""

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from games.record import signatures
from games.server.keys import store


def private_key() -> Ed25519PrivateKey:
    secret = store.secret("exports", lambda: Ed25519PrivateKey.generate().private_bytes_raw())
    return Ed25519PrivateKey.from_private_bytes(secret)


def public_keys() -> list[str]:
    return [signatures.public_key(private_key())]
