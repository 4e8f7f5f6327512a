"""The key with which this server signs exports, and the former ones that it still vouches for."""

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from django.db import transaction

from events.sql import hold_lock
from games.record import signatures
from games.refusal import Refusal
from server.accounts.keys import store
from server.accounts.keys.models import Key

_PRESENT = "exports"
_FORMER = "former exports "
"""With a public key after it, the name of a row that holds no secret."""


def private_key() -> Ed25519PrivateKey:
    return Ed25519PrivateKey.from_private_bytes(store.secret(_PRESENT, _new_secret))


def public_keys() -> list[str]:
    """The present key, and then the former ones, newest first."""
    present = signatures.public_key(private_key())
    former = Key.objects.filter(name__startswith=_FORMER).order_by("-created_at")
    return list(dict.fromkeys([present, *(key.name.removeprefix(_FORMER) for key in former)]))


@transaction.atomic
def rotate() -> None:
    hold_lock("signing key")
    Key.objects.create(name=_FORMER + signatures.public_key(private_key()), secret=b"")
    Key(_PRESENT, _new_secret()).save()


def revoke(public_key: str) -> None:
    if public_key == signatures.public_key(private_key()):
        raise Refusal("forbidden", "That is the present key. Run `tatami keys rotate` first.")
    if not Key.objects.filter(name=_FORMER + public_key).delete()[0]:
        raise Refusal("not_found", "That is none of this server's keys. `tatami keys` lists them.")


def _new_secret() -> bytes:
    return Ed25519PrivateKey.generate().private_bytes_raw()
