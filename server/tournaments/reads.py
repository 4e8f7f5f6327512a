"""Finding tournaments, and showing them to those who may see them."""

import hmac
from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache
from typing import Annotated, NamedTuple, cast

import msgspec
from django.db.models import Q
from msgspec import Meta, Struct

from games.catalog import GAMES, game_named
from games.record.names import People, Person, SeatKind
from games.refusal import Refusal
from games.tournament import history, state, views
from games.tournament.events import CancelReason
from games.tournament.settings import Settings
from server.accounts import blocks, names
from server.accounts.lists import SortKey, newest_first
from server.accounts.models import Account
from server.tournaments import storage
from server.tournaments.models import Name, Standing, Summary

UNNAMED = "Unnamed tournament"
"""In place of the name that an erased or suspended organizer gave."""

decode_standing = msgspec.json.Decoder(views.TournamentStanding).decode


class Tournament(Settings, frozen=True, kw_only=True, forbid_unknown_fields=False):
    """Its settings, and how far it is. From the start, `rounds` is set for every format."""

    id: str
    name: str
    organizer_id: str
    organizer_name: str
    status: state.Status
    cancel_reason: CancelReason | None
    round: Annotated[int, Meta(description="The earliest that is still being played; 0 before the start.")]
    next_round: Annotated[int | None, Meta(description="Between two rounds, the one that is waited for.")]
    next_round_at: Annotated[datetime | None, Meta(description="When that starts, unless it is `manual`.")]
    entrant_count: int
    matches_running: int
    version: int
    created_at: datetime
    started_at: datetime | None
    ended_at: datetime | None
    invite: Annotated[str | None, Meta(description="Of a private one, and shown only to its organizer.")]


class Filters(Struct, frozen=True, forbid_unknown_fields=True):
    game: str | None = None
    status: state.Status | None = None
    mine: Annotated[bool, Meta(description="The caller organizes it, or they or a bot entered.")] | None = (
        None
    )


class Found(NamedTuple):
    """A summary with its names, from which any reader can be answered without the database."""

    summary: Summary
    name: str
    organizer_name: str

    def shown_to(self, account: str | None) -> Tournament:
        summary = self.summary
        settings = msgspec.structs.asdict(settings_of(summary))
        settings["rounds"] = summary.rounds
        return Tournament(
            **settings,
            id=summary.id,
            name=self.name,
            organizer_id=summary.organizer,
            organizer_name=self.organizer_name,
            status=cast(state.Status, summary.status),
            cancel_reason=cast(CancelReason | None, summary.cancel_reason),
            round=summary.round,
            next_round=summary.next_round,
            next_round_at=summary.next_round_at,
            entrant_count=summary.entrant_count,
            matches_running=len(summary.under_way),
            version=summary.version,
            created_at=summary.created_at,
            started_at=summary.started_at,
            ended_at=summary.ended_at,
            invite=summary.invite if account == summary.organizer else None,
        )


def may_see(summary: Summary, account: str | None, invite: str | None = None) -> bool:
    if summary.invite is None or account in summary.members:
        return True
    return hmac.compare_digest((invite or "").encode(), summary.invite.encode())


def visible(tournament_id: str, account: str | None, invite: str | None = None) -> Summary:
    summary = Summary.objects.filter(id=tournament_id).first()
    if summary is None or not may_see(summary, account, invite):
        raise Refusal(
            "not_found", "There is no such tournament, or it is private.", reason="no_such_tournament"
        )
    return summary


def find(tournament_id: str) -> Found:
    """One that is known to exist, whoever asks."""
    return with_names([Summary.objects.get(id=tournament_id)])[0]


def with_names(summaries: Sequence[Summary]) -> list[Found]:
    given = Name.objects.filter(id__in=[summary.id for summary in summaries], organizer__suspended=False)
    texts = dict(given.values_list("id", "text"))
    organizers = Account.objects.in_bulk({summary.organizer for summary in summaries})
    return [Found(s, texts.get(s.id, UNNAMED), names.shown(organizers[s.organizer])) for s in summaries]


def listed(account: str | None, filters: Filters, after: SortKey | None, count: int) -> list[Tournament]:
    if filters.mine and account is None:
        raise Refusal("unauthenticated", "`mine` needs a token that may read.", reason="token_required")
    own = Q(members__contains=[account or ""])
    rows = Summary.objects.filter(
        {None: Q(public=True) | own, True: own, False: Q(public=True) & ~own}[filters.mine],
        game__in=list(GAMES),
    )
    if account:
        rows = rows.filter(own | ~Q(organizer__in=blocks.hidden_from(account)))
    if filters.game is not None:
        rows = rows.filter(game=game_named(filters.game).id)
    if filters.status is not None:
        rows = rows.filter(status=filters.status)
    return [found.shown_to(account) for found in with_names(newest_first(rows, after, count))]


def standings(
    summary: Summary, after: int | None = None, count: int | None = None
) -> list[tuple[int, views.TournamentStanding]]:
    """Each row after its place."""
    storage.renew_standings(summary)
    found = Standing.objects.filter(tournament=summary.id, place__gt=after or 0).order_by("place")
    rows = [(place, decode_standing(shown)) for place, shown in found.values_list("place", "shown")[:count]]
    people = _named([row.id for _, row in rows])
    for _, row in rows:
        who = views.entrant_view(row.id, people)
        row.name, row.kind = who.name, who.kind
    return rows


def settings_of(summary: Summary) -> Settings:
    return msgspec.json.decode(summary.settings, type=Settings)


def rounds(summary: Summary, only: int | None, after: int | None, count: int) -> list[views.TournamentRound]:
    tournament = folded(summary)
    numbers = [n for n in range((after or 0) + 1, len(tournament.rounds) + 1) if only in (None, n)]
    people = _people(tournament)
    return [views.round_view(tournament, number, people) for number in numbers[:count]]


def changes(summary: Summary, before: int | None, count: int) -> list[history.TournamentChange]:
    """The latest first."""
    tournament = folded(summary)
    earlier = [noted for noted in reversed(tournament.history) if before is None or noted.version < before]
    people = _people(tournament)
    return [history.change_view(noted, people) for noted in earlier[:count]]


def folded(summary: Summary) -> state.Tournament:
    """It is shared, and must not be changed."""
    return _folded(summary.id, summary.version)


# Everyone who watches a tournament asks for the same version at about the same time.
_folded = lru_cache(maxsize=32)(storage.load)


def _people(tournament: state.Tournament) -> People:
    return _named([*tournament.entrants, *tournament.former])


def _named(ids: Sequence[str]) -> People:
    accounts = Account.objects.filter(id__in=ids)
    return {each.id: Person(names.shown(each), cast(SeatKind, each.kind)) for each in accounts}
