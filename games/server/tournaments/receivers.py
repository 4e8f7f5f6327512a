"""Ended matches, bans and erasures need no receiver here: the worker finds them in Postgres."""

from typing import Any

from django.dispatch import receiver

from games.server import signals
from games.server.accounts.models import Account
from games.server.tournaments import reads, rebuilding
from games.server.tournaments.models import Name, Summary


@receiver(signals.tournament_access)
def may_see(tournament: str, account: str | None, **_: Any) -> bool:
    summary = Summary.objects.filter(id=tournament).first()
    return summary is not None and reads.may_see(summary, account)


@receiver(signals.post_erase)
def erase_names(accounts: list[str], **_: Any) -> None:
    Name.objects.filter(organizer__in=accounts).delete()


@receiver(signals.personal_data)
def tournaments(account: Account, **_: Any) -> dict[str, Any]:
    summaries = Summary.objects.filter(members__contains=[account.id]).order_by("created_at")
    return {
        "tournaments": [
            {
                "id": summary.id,
                "name": name,
                "organizer": summary.organizer == account.id,
                "status": summary.status,
                "created_at": summary.created_at,
            }
            for summary, name, _ in reads.with_names(list(summaries))
        ]
    }


@receiver(signals.rebuilding)
def rebuild_tournaments(check: bool, **_: Any) -> list[str]:
    return rebuilding.rebuild(check)
