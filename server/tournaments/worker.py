"""Moving a tournament on.

A step is one transaction, in which a match is created together with the event that tells of it. So a
worker may be killed anywhere, and nobody is paired twice or passed over.
"""

import time
from collections.abc import Iterable
from functools import partial
from itertools import islice
from typing import cast

import msgspec

from events.followers import Follower
from events.jobs import Claim, milliseconds
from events.order import Recorded
from events.sql import query
from games.catalog import GAMES
from games.engine.game import Level
from games.ids import AI_PREFIX
from games.record import leaving
from games.record.draft import Draft
from games.record.settings import Place
from games.tournament import progress
from games.tournament.events import Cancelled, Edited, MatchFinished, MatchStarted, Withdrawn
from games.tournament.settings import Pause
from games.tournament.state import Entrant, Tournament
from server.accounts import people
from server.accounts.models import Account
from server.matches.commands import creation
from server.matches.models import Listing
from server.matches.storage import commits, endings, log, service_time, snapshots
from server.tournaments import commands, storage
from server.tournaments.models import Summary

_RUN_SECONDS = 2.0
_MATCHES_A_STEP = 8
"""A match's clock runs from its creation, but its players hear of it only after the step."""

_ABSENT_GAME_MILLISECONDS = 10_000
_PAUSE_WITHOUT_ORGANIZER = Pause(after_seconds=60)


def wake(tournament_id: str) -> None:
    storage.ADVANCE.schedule(tournament_id, tournament_id)


def _wake_for_result(event: Recorded) -> None:
    match = Listing.objects.filter(id=log.match_of(event)).first()
    if match and match.tournament_id:
        wake(match.tournament_id)


def _uncollected() -> Iterable[str]:
    """Ended matches that their tournament still waits for, though no worker is to look at it."""
    rows = query(
        "SELECT l.id FROM tournament t JOIN listing l ON l.id = ANY(t.under_way) AND l.status <> 'running'"
        " WHERE NOT t.settled AND NOT EXISTS (SELECT FROM job WHERE work = %s AND id = t.id)",
        (storage.ADVANCE.name,),
    )
    return [match_id for (match_id,) in rows]


Follower("tournament_results", log.MATCHES, endings.ENDED, _wake_for_result, unfollowed=_uncollected)


@storage.ADVANCE.handler
def advance(claim: Claim) -> int | None:
    """Take steps until nothing is due, or for about two seconds."""
    if not Summary.objects.filter(id=claim.id, game__in=list(GAMES)).exists():
        return milliseconds() + _ABSENT_GAME_MILLISECONDS
    tournament, end = storage.load(claim.id), time.monotonic() + _RUN_SECONDS
    while _step(tournament) and time.monotonic() < end:
        pass
    due = progress.due_at(tournament)
    return None if due is None else milliseconds(due)


def _step(tournament: Tournament) -> bool:
    """Returns whether anything happened."""
    with storage.changing(tournament):
        before = tournament.version
        _collect_results(tournament)
        _drop_lost_accounts(tournament)
        _end_matches_of_those_out(tournament)
        _start_on_time(tournament)
        while change := progress.next_change(tournament, service_time.now()):
            storage.append(tournament, change)
        for ready in islice(progress.ready_matches(tournament), _MATCHES_A_STEP):
            with storage.starting_match(tournament, ready.seats):
                _start_match(tournament, ready)
    return tournament.version > before


def _collect_results(tournament: Tournament) -> None:
    ended = Listing.objects.filter(id__in=list(tournament.under_way)).exclude(status="running")
    matches = [loaded.match for loaded in snapshots.load_many(list(ended.values_list("id", flat=True)))]
    for match in sorted(matches, key=lambda match: match.changed_at):
        if match.result:
            late = tuple(seat.account for seat in match.seats if seat.account and seat.status == "forfeited")
            storage.append(tournament, MatchFinished(match.id, match.result.ranks, late))
        elif match.abort:
            storage.append(tournament, progress.after_abort(tournament, match.id))


def _drop_lost_accounts(tournament: Tournament) -> None:
    """Those who remain cannot be erased or banned until the step has ended."""
    lost = tournament.relied_on - people.keep_present(tournament.relied_on)
    if tournament.status == "open" and tournament.organizer in lost:
        storage.append(tournament, Cancelled("organizer_gone"))
        return
    if tournament.organizer in lost and tournament.settings.round_start == "manual":
        settings = msgspec.structs.replace(tournament.settings, round_start=_PAUSE_WITHOUT_ORGANIZER)
        storage.append(tournament, Edited(settings, tournament.invite, ("round_start",)))
    if lost := lost & {entrant.id for entrant in tournament.playing}:
        banned = set(Account.objects.filter(id__in=lost, suspended=True).values_list("id", flat=True))
        for account in sorted(lost):
            storage.append(tournament, Withdrawn(account, "removed" if account in banned else "left"))


def _end_matches_of_those_out(tournament: Tournament) -> None:
    """Nobody waits for the clock of one who is out."""
    for match_id, (_, fixture) in sorted(tournament.under_way.items()):
        out = [
            tournament.entrants[each]
            for each in fixture.seats
            if each not in tournament.present(fixture.seats)
        ]
        if out:
            commits.change(match_id, partial(_go_on_without, out))


def _go_on_without(out: list[Entrant], draft: Draft) -> None:
    # An organizer must not be able to hand out rated wins.
    if len(draft.match.seats) - len(out) < 2 and any(each.status == "removed" for each in out):
        leaving.abort(draft)
    for entrant in out:
        if entrant.kind != "ai" and not draft.match.ended:
            leaving.resign(draft, entrant.id)


def _start_on_time(tournament: Tournament) -> None:
    if tournament.status != "open" or service_time.now() < progress.opens_until(tournament):
        return
    if tournament.settings.starts_at is None:
        storage.append(tournament, Cancelled("expired"))
    elif len(tournament.entrants) < tournament.settings.seats:
        storage.append(tournament, Cancelled("too_few_entrants"))
    elif started := commands.seeded_start(tournament):
        storage.append(tournament, started)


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
    storage.append(tournament, MatchStarted(ready.round, ready.table, ready.number, match_id, ready.seats))


def _place(entrant: str) -> Place:
    if entrant.startswith(AI_PREFIX):
        return Place(level=cast(Level, entrant.removeprefix(AI_PREFIX)))
    return Place(entrant)
