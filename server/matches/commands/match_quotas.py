"""How many matches one account may have going. Call these inside the transaction that adds one."""

from datetime import timedelta

from django.db.models import QuerySet, Sum

from server.accounts import people, quotas
from server.matches.models import Participant
from server.matches.storage import service_time


def check_room(account: str) -> None:
    people.keep_from_erasure(account)
    # An invitation does not count, or others could use up an account's room.
    quotas.check("running_matches", account, _live(account).exclude(creator=False, seated=False).count)


def check_ai_only(account: str) -> None:
    quotas.check("ai_only_matches", account, _live(account).filter(creator=True, match__ai_only=True).count)


def check_invitations(account: str, adding: int) -> None:
    sent = _live(account).filter(creator=True)
    quotas.check(
        "invitations", account, lambda: sent.aggregate(n=Sum("match__invitations"))["n"] or 0, adding
    )


def check_imports(account: str) -> None:
    since = service_time.now() - timedelta(days=1)
    recent = Participant.objects.filter(account=account, listed_at__gte=since, match__origin="import")
    quotas.check("imports", account, recent.count)


def _live(account: str) -> QuerySet[Participant]:
    return Participant.objects.filter(account=account, ended_at=None)
