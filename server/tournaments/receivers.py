from typing import Any

from django.dispatch import receiver

from server import signals
from server.accounts.models import Account
from server.tournaments import reads, worker
from server.tournaments.models import Name, Summary


@receiver(signals.tournament_access)
def may_see(tournament: str, account: str | None, invite: str | None, **_: Any) -> bool:
    summary = Summary.objects.filter(id=tournament).first()
    return summary is not None and reads.may_see(summary, account, invite)


@receiver(signals.post_erase)
def erase_names(accounts: list[str], **_: Any) -> None:
    Name.objects.filter(organizer__in=accounts).delete()


@receiver([signals.post_erase, signals.suspended])
def go_on_without(accounts: list[str], **_: Any) -> None:
    for summary in Summary.objects.filter(settled=False, relied_on__overlap=accounts).order_by("id"):
        worker.wake(summary.id)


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
