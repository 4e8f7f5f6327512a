"""Removing what nobody can use any more."""

from collections.abc import Callable, Collection
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from events import clock
from games.ids import new_id
from server.accounts import rates
from server.accounts.models import Account, Authorization, Token

GUEST_LIFETIME = timedelta(days=30)
# Long enough for its holder to be told that a token has expired, not that it is unknown.
EXPIRED_TOKEN_LIFETIME = timedelta(days=7)
GUESTS_A_SWEEP = 500


def sweep(in_use: Callable[[Collection[str]], Collection[str]]) -> None:
    """`in_use` picks, from account ids, those that must stay because a match names them."""
    rates.forget_ended()
    Token.objects.filter(expires_at__lt=clock.now() - EXPIRED_TOKEN_LIFETIME).delete()
    Authorization.objects.filter(expires_at__lt=clock.now() - timedelta(days=1)).delete()
    if idle := _some_idle_guests():
        with transaction.atomic():
            _idle_guests().filter(id__in=set(idle) - set(in_use(idle))).delete()


def _idle_guests() -> QuerySet[Account]:
    since = clock.now() - GUEST_LIFETIME
    recent = Token.objects.filter(Q(last_used_at__gte=since) | Q(created_at__gte=since))
    return Account.objects.filter(
        ~Exists(recent.filter(account=OuterRef("id"))), kind="guest", created_at__lt=since
    )


def _some_idle_guests() -> list[str]:
    """A batch from a random place, or the guests that must stay would fill the same batch every time."""
    ids, start = _idle_guests().order_by("id").values_list("id", flat=True), new_id()
    batch = list(ids.filter(id__gte=start)[:GUESTS_A_SWEEP])
    return batch + list(ids.filter(id__lt=start)[: GUESTS_A_SWEEP - len(batch)])
