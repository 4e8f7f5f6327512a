"""Taking accounts out of all their matches, before they are erased."""

from collections.abc import Collection

from django.db import transaction

from games.record import leaving, seating
from games.record.draft import Draft
from games.server.matches.models import IdempotencyKey, Participant, Snapshot
from games.server.matches.reads.access import is_party
from games.server.matches.storage import commits


@transaction.atomic
def withdraw(*accounts: str) -> None:
    def command(draft: Draft) -> None:
        for account in accounts:
            if draft.match.status == "open" and is_party(draft.match, account):
                seating.leave(draft, account)
            elif draft.match.status == "running" and draft.match.seats_of(account):
                leaving.resign(draft, account)

    live = Participant.objects.filter(account__in=accounts, ended_at=None).values("match_id")
    # All rows first: ending one match takes a lock that another's mover could be waiting for.
    locked = Snapshot.objects.filter(id__in=live).order_by("id").select_for_update()
    for match_id in list(locked.values_list("id", flat=True)):
        commits.change(match_id, command)
    IdempotencyKey.objects.filter(account__in=accounts).delete()


def in_matches(accounts: Collection[str]) -> set[str]:
    """Those of the accounts that some match names."""
    return set(Participant.objects.filter(account__in=accounts).values_list("account", flat=True).distinct())
