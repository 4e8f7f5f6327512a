"""Reading ratings: a player's, their history, and a game's leaderboard."""

from collections.abc import Collection
from typing import Literal, NamedTuple, TypeAlias

from django.db.models.functions import Lower

from events.sql import query
from games.catalog import game_at
from games.engine.game import LEVELS, Level
from games.refusal import Refusal
from games.server.accounts.models import Account
from games.server.ratings.ladder import AI_PREFIX
from games.server.ratings.models import Rating, RatingChange
from games.server.ratings.skill import NEWCOMER

Kind: TypeAlias = Literal["player", "bot", "ai"]


class Standing(NamedTuple):
    player: str
    username: str | None
    kind: Kind
    rating: float
    deviation: float
    matches: int

    @property
    def level(self) -> Level | None:
        return next((level for level in LEVELS if self.player == AI_PREFIX + level), None)


def is_provisional(deviation: float) -> bool:
    """Whether too little is known for the rating to say much."""
    return deviation > NEWCOMER.deviation / 2


def account_named(name: str) -> Account:
    accounts = Account.objects.select_related("owner").alias(folded=Lower("username"))
    account = accounts.filter(folded=name.lower()).first()
    if account is None:
        raise Refusal("not_found", "No account has that name.")
    return account


def ratings_of(account_id: str) -> list[Rating]:
    return list(Rating.objects.filter(player=account_id).order_by("game"))


def current(game: str, account_ids: Collection[str]) -> dict[str, float]:
    """Each account's rating, which is a newcomer's until a match has counted."""
    known = Rating.objects.filter(game=game, player__in=account_ids).values_list("player", "rating")
    return dict.fromkeys(account_ids, NEWCOMER.rating) | dict(known)


def history(account_id: str, game: str, count: int, before: int | None = None) -> list[RatingChange]:
    """The matches that counted, newest first, from below the ladder version `before`."""
    game_at(game)
    changes = RatingChange.objects.filter(player=account_id, game=game).exclude(opponents=[])
    if before is not None:
        changes = changes.filter(version__lt=before)
    return list(changes.order_by("-version")[:count])


def leaderboard(game: str, kind: Kind | None, count: int, after: tuple[float, str] | None) -> list[Standing]:
    """The best ratings below `after`, a rating and its player. Erased and suspended accounts are left out."""
    game_at(game)
    rating, player = after or (float("inf"), "")
    rows = query(
        "SELECT r.player, a.username, coalesce(a.kind, 'ai'), r.rating, r.deviation, r.matches"
        " FROM rating r LEFT JOIN account a ON a.id = r.player"
        " WHERE r.game = %(game)s"
        " AND (starts_with(r.player, %(ai)s) OR (a.username IS NOT NULL AND NOT a.suspended))"
        " AND (%(kind)s::text IS NULL OR coalesce(a.kind, 'ai') = %(kind)s)"
        " AND r.rating <= %(rating)s AND (r.rating < %(rating)s OR r.player > %(player)s)"
        " ORDER BY r.rating DESC, r.player LIMIT %(count)s",
        {"game": game, "ai": AI_PREFIX, "kind": kind, "rating": rating, "player": player, "count": count},
    )
    return [Standing(*row) for row in rows]
