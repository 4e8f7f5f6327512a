"""A review names no one. Only while it waits does it say who asked for it."""

from typing import Any

from django.dispatch import receiver

from server import signals
from server.accounts.models import Account
from server.results.reviews.models import WAITING, StoredReview


@receiver(signals.post_erase)
def forget_who_asked(accounts: list[str], **_: Any) -> None:
    StoredReview.objects.filter(asked_by__in=accounts, status__in=WAITING).update(asked_by=None)


@receiver(signals.personal_data)
def waiting_reviews(account: Account, **_: Any) -> dict[str, Any]:
    waiting = StoredReview.objects.filter(asked_by=account.id, status__in=WAITING)
    return {"waiting_reviews": list(waiting.order_by("asked_at").values("match", "asked_at"))}
