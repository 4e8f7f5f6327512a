"""Results hold ids and no names, so erasure has nothing to do here."""

from typing import Any

from django.dispatch import receiver

from server import signals
from server.accounts.models import Account
from server.results.stats.models import PlayerResult


@receiver(signals.personal_data)
def results(account: Account, **_: Any) -> dict[str, Any]:
    rows = PlayerResult.objects.filter(player=account.id).order_by("ended_at", "match")
    columns = ("match", "game", "public", "seats", "rank", "won", "score", "breakdown", "ended_at")
    return {"results": list(rows.values(*columns))}
