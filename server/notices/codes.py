"""Codes that prove an address or recover an account. Only digests are stored, and each works once."""

import hashlib
import secrets
from collections.abc import Collection, Mapping
from datetime import timedelta
from typing import Literal, TypeAlias

from django.db.models import Q, QuerySet

from events import clock
from server.accounts.models import Account
from server.notices.models import Code

Purpose: TypeAlias = Literal["verification", "recovery", "kept"]
"""The first two are mailed. The last recovers an account too, and its owner keeps it until they need it."""

LIFETIMES: Mapping[str, timedelta] = {"verification": timedelta(days=1), "recovery": timedelta(hours=1)}

# Twenty of these are 100 bits, too many to guess or to search for from a digest.
_ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"
_AS_TYPED = str.maketrans("oil", "011", "-")


def issue(account: Account, purpose: Purpose, mailed_to: str | None = None) -> str:
    code = "-".join("".join(secrets.choice(_ALPHABET) for _ in range(5)) for _ in range(4))
    lifetime = LIFETIMES.get(purpose)
    Code.objects.create(
        digest=_digest(code),
        account=account,
        purpose=purpose,
        stamp=_stamp(account, mailed_to) if mailed_to else None,
        expires_at=clock.now() + lifetime if lifetime else None,
    )
    return code


def owner_of(code: str) -> str | None:
    return Code.objects.filter(digest=_digest(code)).values_list("account_id", flat=True).first()


def spend(account: Account, email: str | None, code: str, purposes: Collection[Purpose]) -> bool:
    """Whether the code was good, for the account with its present password and address."""
    good = of(account.id, *purposes).filter(
        Q(stamp=None) | Q(stamp=_stamp(account, email or "")), digest=_digest(code)
    )
    return bool(good.exclude(expires_at__lte=clock.now()).delete()[0])


def of(account_id: str, *purposes: Purpose) -> QuerySet[Code]:
    return Code.objects.filter(account_id=account_id, purpose__in=purposes)


def forget_expired() -> None:
    Code.objects.filter(expires_at__lte=clock.now()).delete()


def _digest(code: str) -> bytes:
    return hashlib.sha256("".join(code.lower().translate(_AS_TYPED).split()).encode()).digest()


def _stamp(account: Account, email: str) -> bytes:
    return hashlib.sha256(f"{account.password} {email}".encode()).digest()
