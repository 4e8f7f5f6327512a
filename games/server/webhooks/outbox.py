"""Deliveries are written in the transaction of their event, so none is lost and none is sent in vain."""

from collections.abc import Collection, Sequence
from datetime import timedelta
from typing import Literal, TypeAlias, get_args

from django.conf import settings
from django.utils import timezone

from games.record.match import AnyMatch
from games.server.webhooks.models import Delivery, Destination

Kind: TypeAlias = Literal["invited", "your_turn", "deadline", "finished", "message", "tournament", "report"]
KINDS: tuple[Kind, ...] = get_args(Kind)
KEPT = timedelta(days=7)
GATHERING = timedelta(seconds=3)
"""How long a mail waits for other notices to take along."""

Notice: TypeAlias = tuple[str, Kind]
"""An account's id, and what it is to be told."""


def notices_of(before: AnyMatch | None, match: AnyMatch, subscribed: Collection[str]) -> list[Notice]:
    """What a change to a match means for those of its accounts that want to be told."""
    notices: list[Notice] = []
    for account in sorted(subscribed):
        if before is None and match.invitations_of(account):
            notices.append((account, "invited"))
        if account == match.decider and (before is None or before.decider != account):
            notices.append((account, "your_turn"))
        if match.ended:
            notices.append((account, "finished"))
    return notices


def record(match_id: str, version: int, notices: Sequence[Notice]) -> None:
    """Queue each notice of a match for the destinations that want it. Nothing is sent from here."""
    _queue(notices, match_id=match_id, version=version)


def notify(
    accounts: Collection[str],
    kind: Literal["message", "tournament", "report"],
    text: str,
    link: str,
    *,
    match_id: str = "",
    about: str | None = None,
) -> None:
    """Queue a sentence for these accounts, in the caller's transaction.

    `link` is a page of the web client, such as `/#/matches/ID`. `about` is the id of the account whose
    name or words the text holds: erasing it deletes the notice.
    """
    notices = [(account, kind) for account in accounts]
    _queue(notices, match_id=match_id, version=0, text=text, link=link, about=about)


def _queue(notices: Sequence[Notice], **content: object) -> None:
    now, wanted = timezone.now(), set(notices)
    listening = Destination.objects.filter(
        account_id__in={account_id for account_id, _ in notices},
        account__suspended=False,
        disabled_reason=None,
    ).values_list("id", "account_id", "channel", "events")
    Delivery.objects.bulk_create(
        Delivery(destination_id=id, event=kind, created_at=now, due_at=now + _wait(channel, kind), **content)
        for id, account_id, channel, kinds in listening
        for kind in kinds
        if (account_id, kind) in wanted
    )


def _wait(channel: str, kind: str) -> timedelta:
    """A program hears of its turn at once, and a person only after they have had time to take it."""
    seconds = settings.TATAMI_NOTICE_DELAY_SECONDS if kind == "your_turn" and channel != "standard" else 0
    return timedelta(seconds=seconds) + (GATHERING if channel == "email" else timedelta())


def prune() -> None:
    Delivery.objects.filter(created_at__lt=timezone.now() - KEPT).delete()
