"""Creating a match once, however often the request for it arrives."""

import hashlib
from collections.abc import Callable
from datetime import timedelta
from typing import Any

import msgspec
from django.db import transaction

from events.sql import hold_lock
from games.record.views import MatchView, Reader
from games.refusal import Refusal
from games.server.matches.models import IdempotencyKey
from games.server.matches.reads import queries
from games.server.matches.storage import heartbeat

LIFETIME = timedelta(hours=24)


def once(
    account: str, key: str | None, request: Any, create: Callable[[], MatchView]
) -> tuple[MatchView, bool]:
    """The match for this key, and whether an earlier request made it. `request` is what was asked for."""
    if key is None:
        return create(), False
    digest = hashlib.sha256(msgspec.json.encode(request, order="sorted")).hexdigest()
    with transaction.atomic():
        hold_lock(f"key {account} {key}")
        keys = IdempotencyKey.objects.filter(account=account, key=key)
        if known := keys.filter(created_at__gt=heartbeat.now() - LIFETIME).first():
            if known.request != digest:
                raise Refusal(
                    "idempotency_key_reused", "This Idempotency-Key came with another request before."
                )
            return queries.read(known.match, Reader(account)), True
        match = create()
        keys.delete()
        keys.create(account=account, key=key, request=digest, match=match.id, created_at=heartbeat.now())
        return match, False


def forget_expired() -> None:
    IdempotencyKey.objects.filter(created_at__lte=heartbeat.now() - LIFETIME).delete()
