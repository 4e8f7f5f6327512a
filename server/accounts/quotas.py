"""How much of each thing one account may hold."""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple, TypeAlias

from django.conf import settings

from events.sql import hold_lock
from games.refusal import Refusal

Name: TypeAlias = Literal[
    "running_matches",
    "ai_only_matches",
    "invitations",
    "tournaments",
    "tournament_entries",
    "imports",
    "editions",
    "waiting_reviews",
    "streams",
    "streams_per_address",
    "tokens",
    "bots",
    "blocks",
    "messages",
    "reports",
    "webhooks",
    "devices",
]


class Quota(NamedTuple):
    most: int
    of: str


QUOTAS: Mapping[Name, Quota] = {
    "running_matches": Quota(200, "open or running matches"),
    "ai_only_matches": Quota(20, "unfinished matches between AI seats alone"),
    "invitations": Quota(200, "unanswered invitations"),
    "tournaments": Quota(20, "open or running tournaments that you organize"),
    "tournament_entries": Quota(20, "entries in others' open or running tournaments"),
    "imports": Quota(200, "imports in 24 hours"),
    "editions": Quota(50, "uploaded editions"),
    "waiting_reviews": Quota(20, "reviews that are not yet made"),
    "streams": Quota(250, "open streams and long polls"),
    "streams_per_address": Quota(250, "open streams and long polls without a token"),
    "tokens": Quota(50, "tokens, logins aside"),
    "bots": Quota(20, "bots"),
    "blocks": Quota(1_000, "blocked accounts"),
    "messages": Quota(1_000, "messages of one account in a match"),
    "reports": Quota(50, "reports that no moderator has closed"),
    "webhooks": Quota(20, "webhooks, its bots' included"),
    "devices": Quota(20, "devices"),
}


def limit(name: Name) -> int | None:
    """The most that is allowed, or None if the operator has lifted the limits."""
    return QUOTAS[name].most if settings.TATAMI_RATE_LIMITS else None


def exceeded(name: Name) -> Refusal:
    quota = QUOTAS[name]
    return Refusal(
        "quota_exceeded",
        f"The quota `{name}` allows at most {quota.most} {quota.of}.",
        params={"quota": name, "most": quota.most},
    )


def check(name: Name, account_id: str, count: Callable[[], int], adding: int = 1) -> None:
    """Refuse to go over a quota. Call it in the transaction that adds, which others then wait for."""
    most = limit(name)
    if most is None or adding <= 0:
        return
    hold_lock(f"quota {name} {account_id}")
    if count() + adding > most:
        raise exceeded(name)
