"""Recreating the players' results from the events, a match at a time."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.db import transaction

from events import store
from games.catalog import GAMES
from games.server.matches.models import Listing, PendingEnding
from games.server.matches.storage import log
from games.server.stats import counting
from games.server.stats.models import PlayerResult, Uncounted

_PAGE = 500


def rebuild(check: bool) -> Iterator[str]:
    """Yields each difference found and, unless `check`, mends it."""
    finished = Listing.objects.filter(status="finished").exclude(origin__in=counting.NOT_COUNTED)
    readable = finished.filter(game__in=list(GAMES)).order_by("id").values_list("id", flat=True)
    last = ""
    while page := list(readable.filter(id__gt=last)[:_PAGE]):
        last = page[-1]
        # These have no results yet, and that is no fault.
        due = {
            *PendingEnding.objects.filter(match__in=page).values_list("match", flat=True),
            *Uncounted.objects.filter(match__in=page).values_list("match", flat=True),
        }
        for match_id in page:
            if _differs(match_id, check) and match_id not in due:
                yield f"Match {match_id}: its players' results differ."
    strays = PlayerResult.objects.exclude(match__in=finished.values("id"))
    for match_id in strays.values_list("match", flat=True).distinct():
        yield f"Match {match_id}: it has players' results, but does not count."
    if not check:
        strays.delete()


@transaction.atomic
def _differs(match_id: str, check: bool) -> bool:
    # A listing without events is reported with the matches' own projections.
    exists = store.read(log.MATCHES + match_id, 0, 1)
    right = counting.results(log.replay(match_id)) if exists else []
    stored = PlayerResult.objects.filter(match=match_id)
    differs = _values(stored) != _values(right)
    if differs and not check:
        stored.delete()
        PlayerResult.objects.bulk_create(right, ignore_conflicts=True)
    return differs


def _values(rows: Iterable[PlayerResult]) -> dict[str, list[Any]]:
    return {row.player: [getattr(row, column) for column in counting.COLUMNS] for row in rows}
