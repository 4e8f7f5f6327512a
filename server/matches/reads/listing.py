"""Lists of matches: the public ones and an account's own, in each order."""

from datetime import UTC, datetime
from itertools import product, starmap
from typing import Annotated, Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from msgspec import Meta
from msgspec.structs import replace

from events.sql import query
from games.record.views import Lens, MatchSummary, Reader
from server.accounts import names
from server.matches.models import Listing, Meeting, Participant, Snapshot
from server.matches.reads import access
from server.matches.reads.filters import Filters, kinds, matching, seated
from server.matches.storage import snapshots

Key = tuple[Annotated[datetime, Meta(tz=True)], str]
"""Where a match stands in the order of a list."""
DeadlineKey = tuple[int | None, Annotated[datetime, Meta(tz=True)], str]
"""The same, after its deadline in service time."""

_PUBLIC = Q(public=True)
_END = (datetime.max.replace(tzinfo=UTC), "")
_LONGEST_PAGE = 2000
_MEETINGS = """
SELECT listed_at, match FROM unnest(%s::text[]) wanted, LATERAL (
    SELECT listed_at, match FROM meeting
    WHERE account = %s AND other = %s AND kind = wanted AND listed_at >= %s AND (listed_at, match) < (%s, %s)
    ORDER BY listed_at DESC, match DESC LIMIT %s) found
ORDER BY listed_at DESC, match DESC LIMIT %s"""


def newest(
    account: str | None, filters: Filters, before: Key | None, limit: int, *only: Q
) -> list[tuple[Key, MatchSummary]]:
    rows = matching(account, filters).filter(*only)
    scans = [(filters, rows, before)]
    if filters.until:
        # An import is listed by when it came here, so only the others can be skipped to.
        start = (filters.until, "")
        imports = replace(filters, origin="import"), rows.filter(origin="import"), before
        scans = [(filters, rows, min(before or start, start)), imports]
    players, open_to = seated(account, filters), _open_to(account, filters)
    if "" in players:
        return []
    found: set[Key] = set()
    for narrowed, part, after in scans:
        if filters.tournament is not None:
            found.update(_newest(part.filter(open_to | _has_part(account)), after, limit))
            continue
        # Two index scans, since one condition with OR would have Postgres read everybody's matches.
        if not filters.only_own and players:
            pair, public = (players[0], players[-1]), open_to == _PUBLIC
            found.update(_meetings(pair, narrowed, public, part.filter(open_to), after, limit))
        elif not filters.only_own:
            found.update(_newest(part.filter(open_to), after, limit))
        if account and filters.mine is not False:
            found.update(
                _meetings((account, players[-1] if players else ""), narrowed, False, part, after, limit)
            )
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
    listed = _open_to(account, filters) | _has_part(account)
    rows = matching(account, filters).filter(listed, ending__number__gt=after)
    return list(rows.order_by("ending__number").values_list("ending__number", "id")[:limit])


def _open_to(account: str | None, filters: Filters) -> Q:
    """The matches that are listed to those who have no part in them."""
    if account and filters.player and (player := names.find(filters.player)) and player.owner_id == account:
        return Q(id__in=Participant.objects.filter(account=player.id, seated=True).values("match_id"))
    if access.sees_tournament(filters.tournament, account, filters.invite):
        return Q(tournament_id=filters.tournament)
    return _PUBLIC


def _has_part(account: str | None) -> Exists:
    return Exists(Participant.objects.filter(match=OuterRef("id"), account=account or ""))


def _newest(rows: QuerySet[Listing], before: Key | None, limit: int) -> list[Key]:
    if before:
        time, last = before
        rows = rows.filter(Q(listed_at__lt=time) | Q(id__lt=last), listed_at__lte=time)
    return list(rows.order_by("-listed_at", "-id").values_list("listed_at", "id")[:limit])


def _meetings(
    pair: tuple[str, str],
    filters: Filters,
    only_public: bool,
    rows: QuerySet[Listing],
    before: Key | None,
    limit: int,
) -> list[Key]:
    """The newest of `rows` in which the pair meets. Only their meetings of the wanted kinds are read."""
    wanted = list(starmap(Meeting.kind_of, product(*kinds(filters).values(), {True, only_public})))
    found: list[Key] = []
    page, since = limit, filters.since or datetime.min.replace(tzinfo=UTC)
    while len(found) < limit:
        keys: list[Any] = query(_MEETINGS, [wanted, *pair, since, *(before or _END), page, page])
        if keys:
            found += rows.filter(id__in=[match for _, match in keys]).values_list("listed_at", "id")
        if len(keys) < page:
            break
        before, page = keys[-1], min(4 * page, _LONGEST_PAGE)
    return found
