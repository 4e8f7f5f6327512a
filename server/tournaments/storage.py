"""A tournament's stream, and the summary that is written with each change to it."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from django.db import transaction

from events import store
from events.jobs import Job, milliseconds
from events.projections import Projection, Source, Table
from events.streams import EventType, Stream
from games.tournament import fold, progress
from games.tournament.events import TYPES, Created, TournamentEvent, Withdrawn
from games.tournament.state import Tournament
from server.announcements import Topic, announce
from server.matches.storage import service_time
from server.tournaments.models import Summary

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


def _project(tournament: Tournament) -> None:
    summary = summary_of(tournament)
    summary.save()
    if summary.due_at:
        ADVANCE.schedule(tournament.id, tournament.id, milliseconds(summary.due_at))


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
    )


Projection(
    "tournaments", Source(PREFIX, "Tournament", load), [Table(Summary, "id")], lambda each: [summary_of(each)]
)
