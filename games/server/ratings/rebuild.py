"""Recreating ratings and their history from the ladder streams, while matches go on finishing."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from django.db import transaction
from django.db.models import QuerySet

from events import store
from games.server.ratings import stream
from games.server.ratings.models import Rating, RatingChange

Row = TypeVar("Row", bound=Rating | RatingChange)

_PAGE = 500


def rebuild(check: bool) -> list[str]:
    """A sentence for each row that differs from the streams. Unless `check`, each is put right."""
    games = {name.removeprefix(stream.PREFIX) for name in store.streams(stream.PREFIX)}
    games.update(Rating.objects.values_list("game", flat=True).distinct())
    games.update(RatingChange.objects.values_list("game", flat=True).distinct())
    return [difference for game in sorted(games) for difference in _rebuild_game(game, check)]


def _rebuild_game(game: str, check: bool) -> Iterator[str]:
    results = stream.of(game)
    history = RatingChange.objects.filter(game=game)
    ratings: dict[str, Rating] = {}

    def replay(after: int, until: int) -> Iterator[str]:
        for start in range(after, until, _PAGE):
            end = min(start + _PAGE, until)
            expected = []
            for event in results.read(start, end):
                changes, standings = stream.project(game, event)
                expected += changes
                ratings.update((rating.player, rating) for rating in standings)
            yield from _reconcile(history.filter(version__gt=start, version__lte=end), expected, check)

    # The past cannot change, so finishing matches wait only while the last few events are read.
    settled = results.last_version()
    yield from replay(0, settled)
    with transaction.atomic():
        results.lock()
        last = results.last_version()
        yield from replay(settled, last)
        yield from _reconcile(history.exclude(version__range=(1, last)), [], check)
        yield from _reconcile(Rating.objects.filter(game=game), stream.with_kinds(ratings.values()), check)


def _reconcile(stored: QuerySet[Row], expected: Iterable[Row], check: bool) -> list[str]:
    found = {row.pk: row for row in stored}
    right = {row.pk: row for row in expected}
    wrong = [row for key, row in found.items() if key not in right or _values(row) != _values(right[key])]
    missing = [row for key, row in right.items() if key not in found]
    if not check and (wrong or missing):
        with transaction.atomic():
            for row in wrong:
                stored.filter(pk=row.pk).delete()
            stored.bulk_create(missing + [right[row.pk] for row in wrong if row.pk in right], _PAGE)
    return [
        *(f"{_name(row)} {'differs from' if row.pk in right else 'is not in'} the ladder." for row in wrong),
        *(f"{_name(row)} is missing." for row in missing),
    ]


def _values(row: Rating | RatingChange) -> list[Any]:
    return [getattr(row, field.attname) for field in row._meta.fields]


def _name(row: Rating | RatingChange) -> str:
    after = f" after match {row.match_id}" if isinstance(row, RatingChange) else ""
    return f"The {row.game} rating of {row.player}{after}"
