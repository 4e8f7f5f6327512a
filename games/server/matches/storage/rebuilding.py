"""Recreating the projections from the events alone, a match at a time, while play goes on."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from django.db import transaction

from events import store
from events.sql import query
from games.catalog import NotInstalled
from games.record.fold import Replay
from games.server import signals
from games.server.matches.models import Heartbeat
from games.server.matches.storage import checkpoints, endings, heartbeat, log, projections, snapshots
from games.server.matches.storage.projections import ListingRow, ParticipantRow, SnapshotRow


def count_matches() -> int:
    return store.count_streams(log.MATCHES)


def rebuild(
    *,
    check: bool,
    progress: Callable[[int], None] = lambda events: None,
    skipped: Callable[[str, str], None] = lambda match_id, game: None,
) -> Iterator[str]:
    """Yields each difference found and, unless `check`, mends it.

    `progress` hears of each match's events, and `skipped` of each match whose game is not installed.
    """
    yield from _downtime(check)
    if not check:
        checkpoints.forget_all()
    for stream in store.streams(log.MATCHES):
        match_id = stream.removeprefix(log.MATCHES)
        try:
            replay = log.replay(match_id)
        except NotInstalled as missing:
            skipped(match_id, missing.game)
            continue
        if differences := _match(replay, check):
            yield f"Match {replay.match.id}: {'; '.join(differences)}."
        progress(replay.match.version)
    yield from _strays(check)
    yield from _endings(check)
    for _, found in signals.rebuilding.send(None, check=check):
        yield from found or ()


@transaction.atomic
def _match(replay: Replay, check: bool) -> list[str]:
    match_id = replay.match.id
    # A projection lost in a crash can be rebuilt again, so there is no need to wait for the disk.
    query("SELECT set_config('synchronous_commit', 'off', true)")
    # With the row locked nothing more is appended, so the fold can catch up and stay level.
    stored = _rows("snapshot", "id", SnapshotRow, match_id, "FOR UPDATE")
    match = replay.extend(log.read(replay.ruleset.game, match_id, replay.match.version)).match
    right = projections.snapshot_row(match)
    outdated = bool(stored) and stored[0].layout != right.layout
    # Another release's snapshot is never read, so it is renewed but is no fault.
    if outdated or (stored and snapshots.decode(replay.ruleset.game, right.layout, stored[0].body) == match):
        stored = [stored[0]._replace(layout=right.layout, body=right.body)]
    differences = [
        *_compare("snapshot", stored, [right]),
        *_compare("listing", _rows("listing", "id", ListingRow, match_id), [projections.listing_row(match)]),
        *_compare(
            "participants",
            _rows("participant", "match_id", ParticipantRow, match_id, "ORDER BY account"),
            projections.participant_rows(match),
        ),
    ]
    if (differences or outdated) and not check:
        projections.write_snapshot(match)
        projections.write_listing(match)
    return differences


def _rows(table: str, key: str, row: Any, match_id: str, ending: str = "") -> list[Any]:
    found = query(f"SELECT {', '.join(row._fields)} FROM {table} WHERE {key} = %s {ending}", (match_id,))
    return [row(*values) for values in found]


def _compare(name: str, stored: list[Any], right: list[Any]) -> list[str]:
    if len(stored) != len(right):
        return [f"{name} has {len(stored)} rows instead of {len(right)}"]
    columns = {
        column
        for a, b in zip(stored, right, strict=True)
        for column in a._fields
        if getattr(a, column) != getattr(b, column)
    }
    return [f"{name} differs in {', '.join(sorted(columns))}"] if columns else []


def _strays(check: bool) -> Iterator[str]:
    for table, key in (("snapshot", "id"), ("listing", "id"), ("participant", "match_id")):
        where = f"{table} t WHERE NOT EXISTS (SELECT FROM event WHERE stream = %s || t.{key} AND version = 1)"
        statement = f"SELECT {key} FROM {where}" if check else f"DELETE FROM {where} RETURNING {key}"
        for (match_id,) in query(statement, (log.MATCHES,)):
            yield f"Match {match_id}: {table} has a row, but there are no events."


def _endings(check: bool) -> Iterator[str]:
    early = "ending IS NOT NULL AND status IN ('open', 'running')"
    mend = f"UPDATE listing SET ending = NULL WHERE {early} RETURNING id"
    for (match_id,) in query(f"SELECT id FROM listing WHERE {early}" if check else mend):
        yield f"Match {match_id}: listing differs in ending."
    scan = ((entry.version, entry.body.match) for entry in endings.STREAM.scan())
    while page := list(islice(scan, 1000)):
        source = "unnest(%s::int[], %s::text[]) e (ending, id)"
        wrong = "l.id = e.id AND l.ending IS DISTINCT FROM e.ending"
        if check:
            statement = f"SELECT l.id FROM listing l, {source} WHERE {wrong}"
        else:
            statement = f"UPDATE listing l SET ending = e.ending FROM {source} WHERE {wrong} RETURNING l.id"
        for (match_id,) in query(statement, [list(column) for column in zip(*page, strict=True)]):
            yield f"Match {match_id}: listing differs in ending."


@transaction.atomic
def _downtime(check: bool) -> list[str]:
    heartbeat.OUTAGES.lock()
    right = heartbeat.recorded_downtime()
    stored = Heartbeat.objects.filter(name=heartbeat.SERVICE).values_list("downtime", flat=True).first() or 0
    if stored == right:
        return []
    if not check:
        defaults = {"downtime": right}
        Heartbeat.objects.update_or_create(
            defaults, {**defaults, "at": heartbeat.now()}, name=heartbeat.SERVICE
        )
    return [f"The downtime is {stored} ms instead of {right} ms."]
