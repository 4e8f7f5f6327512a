"""Moving a tournament on.

A step is one transaction, in which a match is created together with the event that tells of it. So a
worker may be killed anywhere, and nobody is paired twice or passed over.
"""

import time
from itertools import islice
from typing import cast

from django.db import transaction

from events.sql import query, try_lock
from games.catalog import GAMES
from games.engine.game import Level
from games.ids import AI_PREFIX
from games.record.settings import Place
from games.server.accounts import people
from games.server.accounts.models import Account
from games.server.matches.commands import creation
from games.server.matches.models import Listing
from games.server.matches.storage import heartbeat, snapshots
from games.server.tournaments import commands, notices, storage
from games.tournament import progress
from games.tournament.events import Cancelled, Change, MatchFinished, MatchStarted, Withdrawn
from games.tournament.state import Tournament

_RUN_SECONDS = 2.0
_MATCHES_A_STEP = 8
"""A match's clock runs from its creation, but its players hear of it only after the step."""

_DUE = """
SELECT id, version FROM tournament t WHERE NOT settled AND game = ANY(%(games)s) AND (
    due_at <= %(now)s
    OR EXISTS (SELECT FROM listing WHERE id = ANY(t.under_way) AND status <> 'running')
    OR (%(accounts)s AND cardinality(relied_on) > (
        SELECT count(*) FROM account WHERE id = ANY(t.relied_on) AND username IS NOT NULL AND NOT suspended
    ))
)"""


def due(*, accounts: bool = True) -> dict[str, int]:
    """The tournaments that need a worker, with their versions. Looking for lost `accounts` costs most."""
    rows = query(_DUE, {"now": heartbeat.now(), "accounts": accounts, "games": list(GAMES)})
    return {row[0]: row[1] for row in rows}


def advance(tournament_id: str) -> None:
    """Take steps until nothing is due, or for about two seconds."""
    tournament, end = storage.load(tournament_id), time.monotonic() + _RUN_SECONDS
    while _step(tournament) and time.monotonic() < end:
        pass


@transaction.atomic
def _step(tournament: Tournament) -> bool:
    """Returns whether anything happened."""
    if not try_lock(f"advance {tournament.id}"):
        return False
    with storage.changing(tournament):
        before = tournament.version
        _collect_results(tournament)
        _drop_lost_accounts(tournament)
        _start_on_time(tournament)
        while change := progress.next_change(tournament):
            _record(tournament, change)
        for ready in islice(progress.ready_matches(tournament), _MATCHES_A_STEP):
            _start_match(tournament, ready)
    return tournament.version > before


def _record(tournament: Tournament, change: Change) -> None:
    storage.append(tournament, change)
    notices.send(tournament, change)


def _collect_results(tournament: Tournament) -> None:
    ended = Listing.objects.filter(id__in=list(tournament.under_way)).exclude(status="running")
    matches = [loaded.match for loaded in snapshots.load_many(list(ended.values_list("id", flat=True)))]
    for match in sorted(matches, key=lambda match: match.changed_at):
        if match.result:
            late = tuple(seat.account for seat in match.seats if seat.account and seat.status == "forfeited")
            _record(tournament, MatchFinished(match.id, match.result.ranks, late))
        elif match.abort:
            _record(tournament, progress.after_abort(tournament, match.id))


def _drop_lost_accounts(tournament: Tournament) -> None:
    """Those who remain cannot be erased or banned until the step has ended."""
    lost = tournament.relied_on - people.keep_present(tournament.relied_on)
    if tournament.status == "open" and tournament.organizer in lost:
        _record(tournament, Cancelled("organizer_gone"))
    elif lost:
        banned = set(Account.objects.filter(id__in=lost, suspended=True).values_list("id", flat=True))
        for account in sorted(lost):
            _record(tournament, Withdrawn(account, "removed" if account in banned else "left"))


def _start_on_time(tournament: Tournament) -> None:
    if tournament.status != "open" or heartbeat.now() < progress.opens_until(tournament):
        return
    if tournament.settings.starts_at is None:
        _record(tournament, Cancelled("expired"))
    elif len(tournament.entrants) < tournament.settings.seats:
        _record(tournament, Cancelled("too_few_entrants"))
    elif started := commands.seeded_start(tournament):
        _record(tournament, started)


def _start_match(tournament: Tournament, ready: progress.Ready) -> None:
    settings = tournament.settings
    match_id = creation.create_in_tournament(
        tournament.id,
        settings.game,
        tuple(map(_place, ready.seats)),
        settings.clock,
        settings.visibility,
        is_rated=settings.rated,
        invite=tournament.invite,
    )
    _record(tournament, MatchStarted(ready.round, ready.table, ready.number, match_id, ready.seats))


def _place(entrant: str) -> Place:
    if entrant.startswith(AI_PREFIX):
        return Place(level=cast(Level, entrant.removeprefix(AI_PREFIX)))
    return Place(entrant)
