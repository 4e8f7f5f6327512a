"""Blocks. One holds against an account and all its bots, and that account is never told of it."""

from collections import defaultdict
from collections.abc import Collection

from django.db import transaction
from django.db.models import Q, QuerySet

from events.sql import query
from games.engine.errors import Invalid
from games.refusal import Refusal
from server import signals
from server.accounts import bots, names, people, quotas
from server.accounts.lists import SortKey, newest_first
from server.accounts.models import Account, Block

_BETWEEN = """
SELECT b.account_id, a.id FROM account a
CROSS JOIN LATERAL (VALUES (a.id), (a.owner_id)) AS named (id) JOIN block b ON b.blocked_id = named.id
WHERE b.account_id = ANY(%s) AND a.id = ANY(%s)"""


@transaction.atomic
def add(account_id: str, player: str) -> tuple[Block, bool]:
    """The block, and whether it is new."""
    other = names.require(player, suspended=True)
    if account_id in (other.id, other.owner_id):
        raise Invalid("You cannot block yourself or your own bot.", "username", reason="cannot_block_self")
    # Waits for an invitation that is being sent, which is then there to be declined, and for an erasure.
    others = [other.id, *bots.of(other.id).values_list("id", flat=True)]
    people.lock_all([account_id, *others])
    other = names.require(other.id, suspended=True)
    mine = Block.objects.filter(account_id=account_id)
    if known := mine.filter(blocked=other).first():
        return known, False
    quotas.check("blocks", account_id, mine.count)
    block = Block.objects.create(account_id=account_id, blocked=other)
    signals.blocked.send(None, account=account_id, others=others)
    return block, True


def remove(account_id: str, player: str) -> None:
    other = names.require(player, suspended=True)
    deleted, _ = Block.objects.filter(account_id=account_id, blocked=other).delete()
    if not deleted:
        raise Refusal("not_found", "You have not blocked that account.", reason="not_blocked")


def listed(account_id: str, after: SortKey | None, count: int) -> list[Block]:
    return newest_first(Block.objects.filter(account_id=account_id).select_related("blocked"), after, count)


def hidden_from(account_id: str) -> QuerySet[Block, str]:
    """The ids of those whom the account has blocked, with their bots."""
    direct = Block.objects.filter(account_id=account_id).values_list("blocked_id", flat=True)
    return direct.union(Account.objects.filter(owner__in=direct).values_list("id", flat=True))


def blocking(account_id: str) -> QuerySet[Block, str]:
    """The ids of those who block the account or its owner."""
    owner = Account.objects.filter(id=account_id).values("owner_id")
    return Block.objects.filter(Q(blocked=account_id) | Q(blocked__in=owner)).values_list(
        "account", flat=True
    )


def between(blockers: Collection[str], others: Collection[str]) -> dict[str, set[str]]:
    """For each of `blockers` who blocks any of `others`, those whom they block."""
    found = defaultdict(set)
    for blocker, other in query(_BETWEEN, (list(blockers), list(others))):
        found[blocker].add(other)
    return dict(found)


def require_welcome(account_id: str, hosts: Collection[str]) -> None:
    """Refuse an account that any of `hosts` blocks, in words that tell of no block."""
    if between(hosts, [account_id]):
        raise Refusal("forbidden", "You cannot play at this table.", reason="table_closed_to_you")


def require_unblocked(account_id: str, others: Collection[str]) -> None:
    """Refuse to seat the account with anyone whom it blocks, or who blocks it."""
    if between([account_id], others):
        raise Refusal(
            "forbidden",
            "You have blocked one of those accounts. Unblock it to play with it.",
            reason="you_blocked_a_player",
        )
    require_welcome(account_id, others)
