"""Results hold ids and no names, so erasure has nothing to do here."""

from typing import Any

from django.dispatch import receiver

from games.record.match import AnyMatch
from games.server import signals
from games.server.accounts.models import Account
from games.server.stats import counting, rebuilding
from games.server.stats.models import PlayerResult


@receiver(signals.match_ended)
def count(match: AnyMatch, **_: Any) -> None:
    if match.result and match.settings.origin not in counting.NOT_COUNTED:
        counting.count(match.id)


@receiver(signals.rebuilding)
def rebuild_results(check: bool, **_: Any) -> list[str]:
    return list(rebuilding.rebuild(check))


@receiver(signals.personal_data)
def results(account: Account, **_: Any) -> dict[str, Any]:
    rows = PlayerResult.objects.filter(player=account.id).order_by("ended_at", "match")
    return {"results": list(rows.values("match", *counting.COLUMNS))}
