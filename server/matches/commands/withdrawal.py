"""Taking accounts out of matches, when they are erased, banned or blocked."""

from collections.abc import Callable, Collection

from django.db import transaction
from django.db.models import QuerySet

from games.catalog import GAMES
from games.record import leaving, seating
from games.record.draft import Draft
from server.matches.models import IdempotencyKey, Participant, Snapshot
from server.matches.reads.access import is_party
from server.matches.storage import commits


@transaction.atomic
def withdraw(*accounts: str) -> None:
    def command(draft: Draft) -> None:
        _leave(draft, accounts)
        for account in accounts:
            if seating.may_call_off(draft.match, account):
                seating.leave(draft, account)
            elif draft.match.status == "running" and draft.match.seats_of(account):
                leaving.resign(draft, account)

    _change_each(_live(accounts), command)
    IdempotencyKey.objects.filter(account__in=accounts).delete()


def leave_open_matches(accounts: Collection[str]) -> None:
    """Call off the accounts' tables, decline their invitations and give up the seats that they wait in."""
    _change_each(_live(accounts).filter(match__status="open"), lambda draft: _leave(draft, accounts))


def part(account: str, others: Collection[str]) -> None:
    """Keep the account from starting a match with any of `others`, unless a third person invited both."""

    def command(draft: Draft) -> None:
        settings = draft.match.settings
        # The leaving of anyone who was named calls the match off.
        named = {place.account for place in settings.places}
        came_first = account in named | {settings.creator} and settings.creator not in others
        if not came_first or (account == settings.creator and named.intersection(others)):
            _leave(draft, [account])
        else:
            _leave(draft, [other for other in others if other not in named])

    shared = _live([account]).filter(match__status="open", match__in=_live(others).values("match_id"))
    _change_each(shared, command)


def in_matches(accounts: Collection[str]) -> set[str]:
    """Those of the accounts that some match names."""
    return set(Participant.objects.filter(account__in=accounts).values_list("account", flat=True).distinct())


def _leave(draft: Draft, accounts: Collection[str]) -> None:
    for account in accounts:
        if draft.match.status == "open" and is_party(draft.match, account):
            seating.leave(draft, account)


def _live(accounts: Collection[str]) -> QuerySet[Participant]:
    return Participant.objects.filter(account__in=accounts, ended_at=None)


def _change_each(parts: QuerySet[Participant], command: Callable[[Draft], None]) -> None:
    matches = Snapshot.objects.filter(id__in=parts.values("match_id"), game__in=list(GAMES))
    locked = matches.order_by("id").select_for_update()
    for match_id in list(locked.values_list("id", flat=True)):
        commits.change(match_id, command)
