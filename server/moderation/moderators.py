"""Who may moderate, and what they may not: whatever concerns themselves, their bots or their matches."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Count, Q

from games.refusal import Refusal
from server.accounts import names, people
from server.accounts.lists import SortKey, newest_first
from server.accounts.models import Account, FormerName
from server.accounts.tokens import Caller
from server.matches.models import Participant


class Moderator(NamedTuple):
    id: str | None
    own: frozenset[str]
    """Their own account's id, and those of their bots."""

    def require_apart(self, account: Account) -> None:
        if account.id in self.own:
            raise Refusal(
                "forbidden",
                "That concerns you or your bot, so it is for another moderator.",
                reason="moderator_concerned",
            )

    def require_above(self, account: Account) -> None:
        self.require_apart(account)
        if account.moderator and self != OPERATOR:
            raise Refusal(
                "forbidden", "Only the operator can act on a moderator.", reason="target_is_moderator"
            )

    def require_absent(self, match_ids: Collection[str]) -> None:
        if Participant.objects.filter(match_id__in=match_ids, account__in=self.own).exists():
            raise Refusal(
                "forbidden",
                "That concerns a match of yours or your bot's, so it is for another moderator.",
                reason="moderator_concerned",
            )


OPERATOR = Moderator(None, frozenset())


def behind(caller: Caller) -> Moderator:
    account = people.account_of(caller)
    if not account.moderator:
        raise Refusal("forbidden", "This is for moderators.", reason="moderators_only")
    return Moderator(account.id, frozenset([account.id, *account.bots.values_list("id", flat=True)]))


def has_another_for(moderator: Moderator, match_id: str, account: Account) -> bool:
    """Whether some other moderator has no part in that match or that account."""
    concerned = {*Participant.objects.filter(match_id=match_id).values_list("account", flat=True), account.id}
    others = Account.objects.filter(moderator=True, suspended=False).exclude(id__in=moderator.own)
    return others.exclude(id__in=concerned).exclude(bots__in=concerned).exists()


def search(moderator: Moderator, text: str, after: SortKey | None, count: int) -> list[Account]:
    """Accounts with this id, or with the text in a name that they have or had. Each has `open_reports`."""
    text = names.bare(text)
    once = FormerName.objects.filter(name__icontains=text).values("account_id")
    found = Account.objects.filter(
        Q(id=text) | Q(username__icontains=text) | Q(id__in=once), username__isnull=False
    )
    waiting = Count("reports", filter=Q(reports__closed_at=None) & ~Q(id__in=moderator.own))
    return newest_first(found.annotate(open_reports=waiting).prefetch_related("former_names"), after, count)
