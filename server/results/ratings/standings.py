"""Reading ratings: a player's, and their history."""

from collections import defaultdict
from typing import Any

from django.db.models import QuerySet

from games.catalog import game_at
from server.results.ratings.models import Rating, RatingChange
from server.results.ratings.skill import NEWCOMER, PROVISIONAL_ABOVE


def is_provisional(deviation: float) -> bool:
    return deviation > PROVISIONAL_ABOVE


def ratings_of(account_id: str) -> list[Rating]:
    return list(Rating.objects.filter(player=account_id).order_by("game"))


def current(game: str, account_ids: QuerySet[Any] | list[str]) -> defaultdict[str, float]:
    """Each account's rating, which is a newcomer's until a match has counted."""
    known = Rating.objects.filter(game=game, player__in=account_ids).values_list("player", "rating")
    return defaultdict(lambda: NEWCOMER.rating, known)


def history(account_id: str, game: str, count: int, before: int | None = None) -> list[RatingChange]:
    """The matches that counted and any corrections, newest first, from below the ladder version `before`."""
    game_at(game)
    changes = RatingChange.objects.filter(player=account_id, game=game).exclude(opponents=[], cause="match")
    if before is not None:
        changes = changes.filter(version__lt=before)
    return list(changes.order_by("-version")[:count])
