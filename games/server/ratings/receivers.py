from typing import Any

from django.dispatch import receiver

from games.record.match import AnyMatch
from games.server import signals
from games.server.accounts.models import Account
from games.server.ratings import ladder, rebuild
from games.server.ratings.models import Rating, RatingChange


@receiver(signals.match_ended)
def rate(match: AnyMatch, **_: Any) -> None:
    if not (match.result and match.ended_at and match.settings.rated):
        return
    entrants = [
        ladder.Entrant(seat.account, seat.level, rank, stayed=seat.left is None)
        for seat, rank in zip(match.seats, match.result.ranks, strict=True)
    ]
    ladder.record(match.settings.game, match.id, match.ended_at, entrants, match.result.reason == "forfeit")


@receiver(signals.rebuilding)
def rebuild_ratings(check: bool, **_: Any) -> list[str]:
    return rebuild.rebuild(check)


@receiver(signals.personal_data)
def ratings_and_history(account: Account, **_: Any) -> dict[str, Any]:
    ratings = Rating.objects.filter(player=account.id).order_by("game")
    history = RatingChange.objects.filter(player=account.id).order_by("game", "version")
    columns = ("game", "match_id", "at", "cause", "rating", "deviation", "change")
    return {
        "ratings": list(ratings.values("game", "rating", "deviation", "matches")),
        "rating_changes": list(history.values(*columns)),
    }
