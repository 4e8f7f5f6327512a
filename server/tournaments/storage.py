"""A tournament's stream, and the summary and standings that are written with each change to it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import msgspec
from django.db import transaction
from django.db.models import F

from events import store
from events.followers import Follower
from events.jobs import Job, milliseconds
from events.order import Recorded
from events.projections import Projection, Source, Table
from events.streams import EventType, Stream
from games.tournament import fold, progress, situation, views
from games.tournament.events import TYPES, Created, TournamentEvent, Withdrawn
from games.tournament.state import Tournament
from server.announcements import Topic, announce
from server.matches.storage import service_time
from server.tournaments.models import Standing, Summary

PREFIX = "t:"
ADVANCE = Job("tournament", "webhooks", lease_seconds=5)
"""Moves a tournament on, in the one queue on which no move waits."""

_TYPES = [EventType(name, body) for body, name in TYPES.items()]


def stream(tournament_id: str) -> Stream[TournamentEvent]:
    return Stream(PREFIX + tournament_id, *_TYPES)


def create(tournament_id: str, created: Created) -> None:
    entry = stream(tournament_id).append(service_time.now(), created)
    _project(fold.opened(tournament_id, entry.at, created))


def load(tournament_id: str, until: int = store.LAST_VERSION) -> Tournament:
    """A tournament that is known to exist."""
    [first] = stream(tournament_id).read(0, 1)
    assert isinstance(first.body, Created)
    tournament = fold.opened(tournament_id, first.at, first.body)
    catch_up(tournament, until)
    return tournament


def catch_up(tournament: Tournament, until: int = store.LAST_VERSION) -> None:
    for entry in stream(tournament.id).read(tournament.version, until):
        fold.apply(tournament, entry.at, entry.body)


@contextmanager
def changing(tournament: Tournament) -> Iterator[None]:
    """A transaction in which the tournament is up to date, and nobody else can `append` to it.

    If it fails, the object is ahead of its stream and must be dropped.
    """
    with transaction.atomic():
        stream(tournament.id).lock()
        catch_up(tournament)
        before = tournament.version
        yield
        if tournament.version > before:
            _project(tournament)
            announce(Topic("tournament", tournament.id), tournament.version)


def append(tournament: Tournament, change: TournamentEvent | None) -> None:
    if change is not None:
        at = max(service_time.now(), tournament.changed_at)
        stream(tournament.id).append(at, change)
        fold.apply(tournament, at, change)
        if isinstance(change, Withdrawn) and tournament.under_way:
            # Any match of theirs is to be ended.
            ADVANCE.schedule(tournament.id, tournament.id)


@contextmanager
def starting_match(tournament: Tournament, seats: Sequence[str]) -> Iterator[None]:
    """The table is slow to work out, and a start does not change it. So that is done before a clock runs."""
    _write_standings(tournament)
    yield
    for entrant in seats:
        state, match = situation.of(tournament, entrant)
        Standing.objects.filter(tournament=tournament.id, entrant=entrant).update(state=state, match=match)
    Summary.objects.filter(id=tournament.id).update(standings_version=tournament.version)


def _write_standings(tournament: Tournament) -> None:
    summary = Summary.objects.filter(id=tournament.id)
    if summary.exclude(standings_version=tournament.version).update(standings_version=tournament.version):
        _STANDINGS.write(tournament.id, tournament)


def _project(tournament: Tournament) -> None:
    _write_standings(tournament)
    _SUMMARIES.write(tournament.id, tournament)
    if due := progress.due_at(tournament):
        ADVANCE.schedule(tournament.id, tournament.id, milliseconds(due))


def summary_of(tournament: Tournament) -> Summary:
    settings, wait = tournament.settings, progress.interval(tournament)
    return Summary(
        id=tournament.id,
        version=tournament.version,
        organizer=tournament.organizer,
        game=settings.game,
        public=settings.visibility == "public",
        # Without `round_start` while that is unset, as the rows of earlier releases are.
        settings=msgspec.json.encode(settings).decode().replace(',"round_start":null}', "}"),
        invite=tournament.invite,
        status=tournament.status,
        cancel_reason=tournament.cancel_reason,
        round=tournament.round,
        rounds=tournament.planned_rounds or settings.rounds,
        next_round=wait.round if wait else None,
        next_round_at=wait.until if wait and not wait.manual else None,
        entrant_count=len(tournament.entrants),
        created_at=tournament.created_at,
        started_at=tournament.started_at,
        ended_at=tournament.ended_at,
        members=sorted(tournament.members),
        due_at=progress.due_at(tournament),
        under_way=sorted(tournament.under_way),
        relied_on=sorted(tournament.relied_on),
        settled=tournament.ended_at is not None and not tournament.under_way,
        standings_version=tournament.version,
    )


def _standings(tournament: Tournament) -> Iterator[Standing]:
    for place, row in enumerate(views.standing_views(tournament, {}), 1):
        shown = msgspec.json.encode(row).decode()
        state, match = situation.of(tournament, row.id)
        yield Standing(tournament.id, row.id, place, shown, state, match)


def renew_standings(summary: Summary) -> None:
    """Write them if an earlier release made the last change."""
    if summary.standings_version != summary.version:
        tournament = load(summary.id)
        with changing(tournament):
            _project(tournament)


def _without_standings(events: Sequence[Recorded]) -> list[Recorded]:
    """The last events of tournaments whose standings are out of date."""
    found = Summary.objects.filter(id__in={event.stream.removeprefix(PREFIX) for event in events})
    stale = found.exclude(standings_version=F("version"))
    last = {(PREFIX + id, version) for id, version in stale.values_list("id", "version")}
    return [event for event in events if (event.stream, event.version) in last]


def _renew(event: Recorded) -> None:
    renew_standings(Summary.objects.get(id=event.stream.removeprefix(PREFIX)))


_TOURNAMENTS = Source(PREFIX, "Tournament", load)
_SUMMARIES = Projection("tournaments", _TOURNAMENTS, [Table(Summary, "id")], lambda each: [summary_of(each)])
_STANDINGS = Projection("standings", _TOURNAMENTS, [Table(Standing, "tournament")], _standings)
Follower("standings", PREFIX, set(TYPES.values()), _renew, narrow=_without_standings)
