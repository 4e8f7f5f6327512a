"""Finding matches: the public ones and an account's own, under filters."""

from collections.abc import Callable
from datetime import datetime
from typing import Annotated, Any, Literal

from django.db.models import Exists, OuterRef, Q, QuerySet
from msgspec import Meta, Struct

from games.catalog import GAMES, game_named
from games.engine.errors import Invalid
from games.record.match import Status
from games.record.settings import Origin
from games.record.views import Lens, MatchSummary, Reader
from games.refusal import Refusal
from games.server.accounts import names
from games.server.matches.models import Listing, Participant, Snapshot
from games.server.matches.reads import access
from games.server.matches.storage import snapshots

Key = tuple[Annotated[datetime, Meta(tz=True)], str]
"""Where a match stands in the order of a list."""
DeadlineKey = tuple[int | None, Annotated[datetime, Meta(tz=True)], str]
"""The same, after its deadline in service time."""


class Filters(Struct, frozen=True, forbid_unknown_fields=True):
    game: Annotated[str, Meta(extra_json_schema={"enum": list(GAMES)})] | None = None
    status: Status | None = None
    player: Annotated[str, Meta(description="An account that has a seat, by name or id.")] | None = None
    origin: Origin | None = None
    tournament: Annotated[str, Meta(description="The id of the tournament that it is part of.")] | None = None
    rated: bool | None = None
    mine: Annotated[bool, Meta(description="The caller created it, sits in it or is invited.")] | None = None
    my_turn: Annotated[bool, Meta(description="The caller is to act.")] | None = None
    invited: Annotated[bool, Meta(description="It waits for the caller to accept an invitation.")] | None = (
        None
    )
    joinable: Annotated[bool, Meta(description="It has an open seat, and none is the caller's.")] | None = (
        None
    )


def newest(
    account: str | None, filters: Filters, before: Key | None, limit: int, *only: Q
) -> list[tuple[Key, MatchSummary]]:
    matching = _matching(account, filters).filter(*only)
    found: set[Key] = set()
    # Two index scans, since one condition with OR would have Postgres read everybody's matches.
    if not _only_own(filters):
        found.update(_newest(matching.filter(_open_to(account, filters)), "id", before, limit))
    if account:
        found.update(_newest(_own(account, filters).filter(match__in=matching), "match_id", before, limit))
    keys = {key[1]: key for key in sorted(found, reverse=True)[:limit]}
    return [
        (keys[match.id], Lens(match, ruleset, people, Reader(account)).summary(moment))
        for match, ruleset, people, _, moment in snapshots.load_many(list(keys))
    ]


def soonest(
    account: str | None, filters: Filters, after: DeadlineKey | None, limit: int
) -> list[tuple[DeadlineKey, MatchSummary]]:
    """Matches that have a deadline, the nearest first, and then the others, newest first."""
    timed = Snapshot.objects.filter(work="deadline", decider__isnull=False)
    found: list[tuple[DeadlineKey, MatchSummary]] = []
    if after is None or after[0] is not None:
        own = Q(id__in=Participant.objects.filter(account=account or "", ended_at=None).values("match_id"))
        listed = _matching(account, filters).filter(
            own if _only_own(filters) else own | _open_to(account, filters)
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
            for match, ruleset, people, _, moment in snapshots.load_many(list(dues))
        ]
    before = after[1:] if after and after[0] is None else None
    rest = newest(account, filters, before, limit - len(found), ~Q(Exists(timed.filter(id=OuterRef("id")))))
    return found + [((None, *key), match) for key, match in rest]


def ended(account: str | None, filters: Filters, after: int, limit: int) -> list[tuple[int, str]]:
    """Ended matches in the order of their ending, each with its place in that order."""
    # One statement, so that a match which ends meanwhile cannot be passed over.
    mine = Exists(Participant.objects.filter(match=OuterRef("id"), account=account or ""))
    listed = _open_to(account, filters) | mine
    rows = _matching(account, filters).filter(listed, ending__gt=after).order_by("ending")
    return [(ending or 0, match_id) for ending, match_id in rows.values_list("ending", "id")[:limit]]


def _open_to(account: str | None, filters: Filters) -> Q:
    """The matches that are listed to those who have no part in them."""
    if access.sees_tournament(filters.tournament, account):
        return Q(tournament_id=filters.tournament)
    return Q(public=True)


def _only_own(filters: Filters) -> bool:
    return bool(filters.mine or filters.my_turn or filters.invited)


def _own(account: str, filters: Filters) -> QuerySet[Participant]:
    live = filters.my_turn or filters.invited or filters.joinable or filters.status in ("open", "running")
    return Participant.objects.filter(account=account, **({"ended_at": None} if live else {}))


def _newest(rows: QuerySet[Any], id_column: str, before: Key | None, limit: int) -> list[Key]:
    if before:
        time, last = before
        rows = rows.filter(Q(listed_at__lt=time) | Q(**{f"{id_column}__lt": last}), listed_at__lte=time)
    return list(rows.order_by("-listed_at", f"-{id_column}").values_list("listed_at", id_column)[:limit])


def _matching(account: str | None, filters: Filters) -> QuerySet[Listing]:
    if filters.game is not None:
        game_named(filters.game)
    if account is None and _only_own(filters):
        raise Refusal("unauthenticated", "`mine`, `my_turn` and `invited` need a token that may read.")
    columns: tuple[Literal["game", "status", "origin", "rated"], ...] = ("game", "status", "origin", "rated")
    rows = Listing.objects.filter(
        **{c: getattr(filters, c) for c in columns if getattr(filters, c) is not None}
    )
    if filters.game is None:
        rows = rows.filter(game__in=list(GAMES))
    if filters.tournament is not None:
        rows = rows.filter(tournament_id=filters.tournament)
    parts = Participant.objects.filter(match=OuterRef("id"))
    own = parts.filter(account=account or "")
    conditions: list[tuple[bool | None, Callable[[], Q]]] = [
        (filters.mine, lambda: Q(Exists(own))),
        (
            filters.my_turn,
            lambda: Q(Exists(Snapshot.objects.filter(id=OuterRef("id"), decider=account or ""))),
        ),
        (filters.invited, lambda: Q(Exists(own.filter(invited=True)), status="open")),
        (filters.joinable, lambda: Q(~Exists(own.filter(seated=True)), status="open", joinable=True)),
    ]
    for wanted, condition in conditions:
        if wanted is not None:
            rows = rows.filter(condition() if wanted else ~condition())
    if filters.player is not None:
        if not names.could_be_found(filters.player):
            raise Invalid(names.why_unknown(filters.player), "player")
        player = names.find(filters.player)
        rows = rows.filter(Exists(parts.filter(account=player.id if player else "", seated=True)))
    return rows
