"""The order in which an account's tokens, bots and webhooks are listed: newest first."""

from datetime import UTC, datetime, timedelta
from typing import Any, TypeAlias, TypeVar

from django.db.models import Model, Q, QuerySet

Row = TypeVar("Row", bound=Model)
# Microseconds since the epoch, and an id. Unlike a time with a zone, Postgres takes any such number.
SortKey: TypeAlias = tuple[int, str]

_EPOCH = datetime.fromtimestamp(0, UTC)
_TICK = timedelta(microseconds=1)


def sort_key(row: Any) -> SortKey:
    return (row.created_at - _EPOCH) // _TICK, row.id


def newest_first(rows: QuerySet[Row], after: SortKey | None, count: int) -> list[Row]:
    if after:
        time = _EPOCH + after[0] * _TICK
        rows = rows.filter(Q(created_at__lt=time) | Q(created_at=time, id__lt=after[1]))
    return list(rows.order_by("-created_at", "-id")[:count])
