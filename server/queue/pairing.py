"""Turning entries into matches. Any number of sweepers may do so at once."""

import time
from collections.abc import Mapping, Sequence
from datetime import datetime

from django.db import transaction

from events import clock
from events.jobs import Claim, milliseconds
from games.catalog import GAMES
from games.record.clock import Clock
from games.refusal import Refusal
from server.accounts import blocks
from server.matches.commands.creation import create_paired
from server.matches.commands.match_quotas import check_room
from server.queue.entries import PAIRING, Pool, side_of
from server.queue.models import Entry
from server.queue.tables import Candidate, Waiting, table_for
from server.results.ratings import standings

CLOCKS: Mapping[str, Clock] = {
    "live": Clock(move_seconds=60, bank_seconds=300, on_timeout="autoplay"),
    "daily": Clock(move_seconds=3 * 24 * 3600, bank_seconds=0, on_timeout="autoplay"),
}
# The sweeper has other jobs too, so a rush is seated over several sweeps.
_SECONDS_A_POOL = 0.25
_PAUSE_MILLISECONDS = 1000


@PAIRING.handler
def pair(claim: Claim) -> int | None:
    """Start a match for each table that can be filled. Those left over accept more with every second."""
    pool, began = Pool.named(claim.id), milliseconds()
    candidates = _candidates(pool, clock.now())
    if len(candidates) < pool.players:
        return None
    if pool.game in GAMES:
        _pair(pool, candidates)
    return began + _PAUSE_MILLISECONDS


def _candidates(pool: Pool, now: datetime) -> list[Candidate]:
    """The longest wait first."""
    entries = Entry.objects.filter(
        **pool._asdict(), expires_at__gt=now, account__suspended=False, account__username__isnull=False
    )
    ratings = standings.current(pool.game, entries.values("account_id"))
    rows = entries.order_by("created_at", "id").values_list(
        "id", "account_id", "account__owner_id", "account__kind", "opponents", "created_at"
    )
    accounts = {row[1] for row in rows}
    blocked = blocks.between(accounts, accounts)
    return [
        Candidate(
            entry=entry,
            account=account,
            party=(pool.rated and owner) or account,
            side=side_of(kind),
            opponents=opponents,
            rating=ratings[account],
            waited=max(0, (now - created_at).total_seconds()),
            blocks=frozenset(blocked.get(account, ())),
        )
        for entry, account, owner, kind, opponents, created_at in rows
    ]


def _pair(pool: Pool, candidates: Sequence[Candidate]) -> None:
    give_up = time.monotonic() + _SECONDS_A_POOL
    waiting = Waiting(candidates)
    gone: set[str] = set()
    for first in candidates:
        while first.entry not in gone:
            table = table_for(first, waiting.near(first), pool.players)
            settled = _seat(pool, table) if table else [first]
            for candidate in settled:
                waiting.remove(candidate)
                gone.add(candidate.entry)
            if settled == table and time.monotonic() > give_up:
                return


def _seat(pool: Pool, table: list[Candidate]) -> list[Candidate]:
    """Start the table's match and return the table, or else return those who cannot sit down now."""
    with transaction.atomic():
        entries = Entry.objects.filter(id__in=[candidate.entry for candidate in table])
        held = set(entries.select_for_update(skip_locked=True).values_list("id", flat=True))
        # Counting an account's matches takes its quota's lock, and those are taken in the order of ids.
        in_order = sorted(table, key=lambda candidate: candidate.account)
        if absent := [each for each in in_order if each.entry not in held or not _has_room(each.account)]:
            return absent
        create_paired(pool.game, [candidate.account for candidate in table], pool.rated, CLOCKS[pool.pace])
        entries.delete()
    return table


def _has_room(account_id: str) -> bool:
    try:
        check_room(account_id)
    except Refusal:
        return False
    return True
