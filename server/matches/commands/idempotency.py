"""Making a match, or anything else with an id, once, however often the request for it arrives."""

import hashlib
from collections.abc import Callable
from datetime import timedelta
from typing import Any, Protocol, TypeVar

import msgspec
from django.db import transaction

from events.sql import hold_lock
from games.refusal import Refusal
from server.matches.models import IdempotencyKey
from server.matches.storage import service_time

LIFETIME = timedelta(hours=24)


class _HasId(Protocol):
    @property
    def id(self) -> str: ...


Made = TypeVar("Made", bound=_HasId)


def once(
    account: str, key: str | None, request: Any, create: Callable[[], Made], read: Callable[[str], Made]
) -> tuple[Made, bool]:
    """What this key made, and whether an earlier request made it. `request` is what was asked for."""
    if key is None:
        return create(), False
    digest = hashlib.sha256(msgspec.json.encode(request, order="sorted")).hexdigest()
    with transaction.atomic():
        hold_lock(f"key {account} {key}")
        keys = IdempotencyKey.objects.filter(account=account, key=key)
        if known := keys.filter(created_at__gt=service_time.now() - LIFETIME).first():
            if known.request != digest:
                raise Refusal(
                    "idempotency_key_reused", "This Idempotency-Key came with another request before."
                )
            return read(known.made), True
        made = create()
        keys.delete()
        keys.create(account=account, key=key, request=digest, made=made.id, created_at=service_time.now())
        return made, False


def forget_expired() -> None:
    IdempotencyKey.objects.filter(created_at__lte=service_time.now() - LIFETIME).delete()
