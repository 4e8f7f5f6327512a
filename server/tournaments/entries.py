"""Where an account stands in each of its current tournaments."""

from datetime import datetime, timedelta
from typing import Annotated, cast

from django.db.models import Q
from msgspec import Meta, Struct

from games.catalog import GAMES
from games.tournament import situation
from server.accounts.lists import SortKey, newest_first, sort_key
from server.matches.storage import service_time
from server.tournaments import reads, storage
from server.tournaments.models import Standing, Summary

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
    summary = found.summary
    storage.renew_standings(summary)
    if not (row := Standing.objects.filter(tournament=summary.id, entrant=account).first()):
        return None
    rank = reads.decode_standing(row.shown).rank if summary.status == "finished" else None
    return OwnEntry(found.shown_to(account), cast(situation.State, row.state), row.match, rank, now)
