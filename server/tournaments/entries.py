"""Where an account stands in each of its current tournaments."""

from datetime import datetime, timedelta
from typing import Annotated

from django.db.models import Q
from msgspec import Meta, Struct

from games.catalog import GAMES
from games.tournament import situation, standings
from server.accounts.lists import SortKey, newest_first, sort_key
from server.matches.storage import service_time
from server.tournaments import reads
from server.tournaments.models import Summary

_SHOWN_AFTER_END = timedelta(minutes=10)


class OwnEntry(Struct):
    """`bye` sits out `tournament.round`, and `done` has no more matches to play."""

    tournament: reads.Tournament
    state: situation.State
    match_id: Annotated[str | None, Meta(description="A match of yours that is under way.")]
    rank: Annotated[int | None, Meta(description="Once the tournament has finished.")]
    server_time: datetime


def listed(account: str, after: SortKey | None, count: int) -> list[OwnEntry]:
    now = service_time.now()
    current = Q(settled=False) | Q(ended_at__gt=now - _SHOWN_AFTER_END, started_at__isnull=False)
    rows = Summary.objects.filter(current, members__contains=[account], game__in=list(GAMES))
    found: list[OwnEntry] = []
    # An organizer or a bot's owner is a member too, so the database cannot cut the page.
    while len(found) < count and (summaries := newest_first(rows, after, count)):
        found += filter(None, (_entry(each, account, now) for each in reads.with_names(summaries)))
        if len(summaries) < count:
            break
        after = sort_key(summaries[-1])
    return found[:count]


def _entry(found: reads.Found, account: str, now: datetime) -> OwnEntry | None:
    tournament = reads.folded(found.summary)
    if account not in tournament.entrants:
        return None
    state, match = situation.of(tournament, account)
    table = standings.standings(tournament) if tournament.status == "finished" else []
    rank = next((row.rank for row in table if row.entrant.id == account), None)
    return OwnEntry(found.shown_to(account), state, match, rank, now)
