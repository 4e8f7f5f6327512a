"""Turning entries into matches. Any number of sweepers may do so at once."""

import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from games.record.clock import Clock
from games.refusal import Refusal
from games.server.matches.commands.creation import create_paired
from games.server.matches.commands.match_quotas import check_room
from games.server.queue.entries import side_of
from games.server.queue.models import Entry
from games.server.queue.tables import Candidate, hopeful, table_for
from games.server.ratings import standings

CLOCKS: Mapping[str, Clock] = {
    "live": Clock(move_seconds=60, bank_seconds=300, on_timeout="autoplay"),
    "daily": Clock(move_seconds=3 * 24 * 3600, bank_seconds=0, on_timeout="autoplay"),
}
# The sweeper has other jobs too, so a rush is seated over several sweeps.
_SECONDS_A_POOL = 0.25


class Pool(NamedTuple):
    """What entries must share to be seated together."""

    game: str
    players: int
    rated: bool
    pace: str


def sweep() -> None:
    """Drop lapsed entries, and start a match for each table that can be filled."""
    now = timezone.now()
    Entry.objects.filter(expires_at__lte=now).delete()
    pools = defaultdict(list)
    entries = Entry.objects.filter(account__suspended=False, account__username__isnull=False)
    for entry in entries.select_related("account").order_by("created_at", "id"):
        pools[Pool(entry.game, entry.players, entry.rated, entry.pace)].append(entry)
    for pool, members in pools.items():
        if len(members) >= pool.players:
            _pair(pool, hopeful(_candidates(pool, members, now)))


def _candidates(pool: Pool, entries: Sequence[Entry], now: datetime) -> list[Candidate]:
    ratings = standings.current(pool.game, {entry.account_id for entry in entries})
    return [
        Candidate(
            entry=entry.id,
            account=entry.account_id,
            party=(pool.rated and entry.account.owner_id) or entry.account_id,
            side=side_of(entry.account.kind),
            opponents=entry.opponents,
            rating=ratings[entry.account_id],
            waited=max(0, (now - entry.created_at).total_seconds()),
        )
        for entry in entries
    ]


def _pair(pool: Pool, waiting: list[Candidate]) -> None:
    """Serve the longest wait first."""
    give_up = time.monotonic() + _SECONDS_A_POOL
    while waiting:
        table = table_for(waiting[0], waiting[1:], pool.players)
        if table is None:
            del waiting[0]
            continue
        settled = _seat(pool, table)
        waiting = [candidate for candidate in waiting if candidate not in settled]
        if settled == table and time.monotonic() > give_up:
            return


def _seat(pool: Pool, table: list[Candidate]) -> list[Candidate]:
    """Start the table's match and return the table, or else return those who cannot sit down now."""
    with transaction.atomic():
        entries = Entry.objects.filter(id__in=[candidate.entry for candidate in table])
        held = set(entries.select_for_update(skip_locked=True).values_list("id", flat=True))
        # One order of accounts, in case counting their matches locks them.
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
