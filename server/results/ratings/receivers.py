from typing import Any

from django.dispatch import receiver

from server import signals
from server.accounts.models import Account
from server.results.ratings.models import Rating, RatingChange


@receiver(signals.personal_data)
def ratings_and_history(account: Account, **_: Any) -> dict[str, Any]:
    ratings = Rating.objects.filter(player=account.id).order_by("game")
    history = RatingChange.objects.filter(player=account.id).order_by("game", "version")
    columns = ("game", "match_id", "at", "cause", "rating", "deviation", "change")
    return {
        "ratings": list(ratings.values("game", "rating", "deviation", "matches")),
        "rating_changes": list(history.values(*columns)),
    }
