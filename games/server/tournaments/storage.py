"""A tournament's stream, and the summary that is written with each change to it."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import msgspec
from django.db import transaction

from events import store
from events.streams import EventType, Stream
from games.server.matches.storage import announcements, heartbeat
from games.server.tournaments.models import Summary
from games.tournament import fold, progress
from games.tournament.events import TYPES, Change, Created
from games.tournament.state import Tournament

PREFIX = "t:"

_TYPES = [EventType(name, body) for body, name in TYPES.items()]


def stream(tournament_id: str) -> Stream[Change]:
    return Stream(PREFIX + tournament_id, *_TYPES)


def create(tournament_id: str, created: Created) -> None:
    entry = stream(tournament_id).append(heartbeat.now(), created)
    summary_of(fold.opened(tournament_id, entry.at, created)).save(force_insert=True)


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
            summary_of(tournament).save()
            wake_streams = partial(
                announcements.changed, PREFIX + tournament.id, tournament.version, (), None
            )
            transaction.on_commit(wake_streams, robust=True)


def append(tournament: Tournament, change: Change | None) -> None:
    if change is not None:
        at = max(heartbeat.now(), tournament.changed_at)
        stream(tournament.id).append(at, change)
        fold.apply(tournament, at, change)


def summary_of(tournament: Tournament) -> Summary:
    settings = tournament.settings
    return Summary(
        id=tournament.id,
        version=tournament.version,
        organizer=tournament.organizer,
        game=settings.game,
        public=settings.visibility == "public",
        settings=msgspec.json.encode(settings).decode(),
        invite=tournament.invite,
        status=tournament.status,
        cancel_reason=tournament.cancel_reason,
        round=tournament.round,
        rounds=tournament.planned_rounds or settings.rounds,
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
