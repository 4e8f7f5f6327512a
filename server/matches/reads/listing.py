"""Lists of matches: the public ones and an account's own, in each order."""

from datetime import datetime
from typing import Annotated, Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from msgspec import Meta

from games.record.views import Lens, MatchSummary, Reader
from server.accounts import names
from server.matches.models import Participant, Snapshot
from server.matches.reads import access
from server.matches.reads.filters import Filters, matching
from server.matches.storage import snapshots

Key = tuple[Annotated[datetime, Meta(tz=True)], str]
"""Where a match stands in the order of a list."""
DeadlineKey = tuple[int | None, Annotated[datetime, Meta(tz=True)], str]
"""The same, after its deadline in service time."""


def newest(
    account: str | None, filters: Filters, before: Key | None, limit: int, *only: Q
) -> list[tuple[Key, MatchSummary]]:
    rows = matching(account, filters).filter(*only)
    scans = [(rows, before)]
    if filters.until:
        # An import is listed by when it came here, so only the others can be skipped to.
        start = (filters.until, "")
        scans = [(rows, min(before or start, start)), (rows.filter(origin="import"), before)]
    found: set[Key] = set()
    for part, after in scans:
        # Two index scans, since one condition with OR would have Postgres read everybody's matches.
        if not filters.only_own:
            found.update(_newest(part.filter(_open_to(account, filters)), "id", after, limit))
        if account:
            found.update(_newest(_own(account, filters).filter(match__in=part), "match_id", after, limit))
    keys = {key[1]: key for key in sorted(found, reverse=True)[:limit]}
    return [
        (keys[match.id], Lens(match, ruleset, people, Reader(account)).summary(moment))
        for match, ruleset, people, moment in snapshots.load_many(list(keys))
    ]


def soonest(
    account: str | None, filters: Filters, after: DeadlineKey | None, limit: int
) -> list[tuple[DeadlineKey, MatchSummary]]:
    """Matches that have a deadline, the nearest first, and then the others, newest first."""
    timed = Snapshot.objects.filter(work="deadline", decider__isnull=False)
    found: list[tuple[DeadlineKey, MatchSummary]] = []
    if after is None or after[0] is not None:
        own = Q(id__in=Participant.objects.filter(account=account or "", ended_at=None).values("match_id"))
        listed = matching(account, filters).filter(
            own if filters.only_own else own | _open_to(account, filters)
        )
        rows = timed.filter(id__in=listed.filter(status="running"))
        if after:
            rows = rows.filter(Q(due__gt=after[0]) | Q(due=after[0], id__gt=after[2]))
        dues = dict(rows.order_by("due", "id").values_list("id", "due")[:limit])
        found = [
            (
                (dues[match.id], match.created_at, match.id),
                Lens(match, ruleset, people, Reader(account)).summary(moment),
            )
            for match, ruleset, people, moment in snapshots.load_many(list(dues))
        ]
    before = after[1:] if after and after[0] is None else None
    rest = newest(account, filters, before, limit - len(found), ~Q(Exists(timed.filter(id=OuterRef("id")))))
    return found + [((None, *key), match) for key, match in rest]


def ended(account: str | None, filters: Filters, after: int, limit: int) -> list[tuple[int, str]]:
    """Ended matches in the order of their ending, each with its place in that order."""
    # One statement, so that a match which ends meanwhile cannot be passed over.
    mine = Exists(Participant.objects.filter(match=OuterRef("id"), account=account or ""))
    listed = _open_to(account, filters) | mine
    rows = matching(account, filters).filter(listed, ending__number__gt=after)
    return list(rows.order_by("ending__number").values_list("ending__number", "id")[:limit])


def _open_to(account: str | None, filters: Filters) -> Q:
    """The matches that are listed to those who have no part in them."""
    if account and filters.player and (player := names.find(filters.player)) and player.owner_id == account:
        return Q(id__in=Participant.objects.filter(account=player.id, seated=True).values("match_id"))
    if access.sees_tournament(filters.tournament, account, filters.invite):
        return Q(tournament_id=filters.tournament)
    return Q(public=True)


def _own(account: str, filters: Filters) -> QuerySet[Participant]:
    live = filters.my_turn or filters.invited or filters.joinable or filters.status in ("open", "running")
    return Participant.objects.filter(account=account, **({"ended_at": None} if live else {}))


def _newest(rows: QuerySet[Any], id_column: str, before: Key | None, limit: int) -> list[Key]:
    if before:
        time, last = before
        rows = rows.filter(Q(listed_at__lt=time) | Q(**{f"{id_column}__lt": last}), listed_at__lte=time)
    return list(rows.order_by("-listed_at", f"-{id_column}").values_list("listed_at", id_column)[:limit])
