"""The rows that follow from a match. Commits and `rebuild` both get them here."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal, NamedTuple, TypeAlias

import msgspec

from events.sql import query
from events.store import Guard
from games.catalog import GAMES
from games.ids import AI_PREFIX
from games.record.match import AnyMatch
from games.server.matches.storage import log, snapshots

Work: TypeAlias = Literal["deadline", "quick", "search"]
"""Enforcing a deadline, or an AI turn on the queue of that name."""


class SnapshotRow(NamedTuple):
    game: str
    version: int
    accounts: list[str]
    decider: str | None
    work: Work | None
    due: int | None
    sponsor: str
    layout: int
    body: bytes


class ListingRow(NamedTuple):
    game: str
    status: str
    public: bool
    origin: str
    rated: bool
    joinable: bool
    ai_only: bool
    invitations: int
    listed_at: datetime
    created_elsewhere_at: datetime | None
    rematch_of: str | None
    tournament_id: str | None


class ParticipantRow(NamedTuple):
    account: str
    creator: bool
    seated: bool
    invited: bool
    listed_at: datetime
    ended_at: datetime | None


def work_of(match: AnyMatch) -> tuple[Work | None, int | None]:
    """What a worker must do for the match, and from what service time."""
    if level := match.ai_level:
        # Nobody waits on a match without people, so it yields to those who do.
        slow = level in ("hard", "expert")
        return "search" if slow or not match.accounts else "quick", match.playing().asked
    due = match.due if match.expires is None else match.expires
    return None if due is None else "deadline", due


def snapshot_row(match: AnyMatch) -> SnapshotRow:
    settings = match.settings
    return SnapshotRow(
        settings.game,
        match.version,
        match.accounts,
        match.decider,
        *work_of(match),
        settings.owner or settings.tournament_id or match.id,
        snapshots.layout(GAMES[settings.game]),
        snapshots.encode(match),
    )


def listing_row(match: AnyMatch) -> ListingRow:
    settings, waiting = match.settings, match.status == "open"
    return ListingRow(
        game=settings.game,
        status=match.status,
        public=settings.visibility == "public",
        origin=settings.origin,
        rated=settings.rated,
        joinable=waiting
        and any(s.status == "open" and not p.link for s, p in zip(match.seats, settings.places, strict=True)),
        ai_only=all(seat.level for seat in match.seats),
        invitations=len({seat.account for seat in match.seats if seat.status == "invited"}) if waiting else 0,
        listed_at=settings.imported_at or match.created_at,
        created_elsewhere_at=settings.imported_at and match.created_at,
        rematch_of=settings.rematch_of,
        tournament_id=settings.tournament_id if settings.origin == "tournament" else None,
    )


def participant_rows(match: AnyMatch) -> list[ParticipantRow]:
    settings = match.settings
    accounts = {settings.owner, *(() if settings.origin == "import" else match.accounts)}
    levels = {AI_PREFIX + seat.level for seat in match.seats if seat.level}
    return [
        ParticipantRow(
            account,
            account == settings.owner,
            account in levels or bool(match.seats_of(account)),
            bool(match.invitations_of(account)),
            settings.imported_at or match.created_at,
            match.ended_at,
        )
        for account in sorted(filter(None, accounts | levels))
    ]


def _insert(table: str, key: str, columns: tuple[str, ...]) -> str:
    return f"INSERT INTO {table} ({key}, {', '.join(columns)}) VALUES (%s{', %s' * len(columns)})"


def _upsert(table: str, columns: tuple[str, ...]) -> str:
    changes = ", ".join(f"{column} = excluded.{column}" for column in columns)
    return f"{_insert(table, 'id', columns)} ON CONFLICT (id) DO UPDATE SET {changes}"


_ADVANCE = (
    f"UPDATE snapshot s SET {', '.join(f'{column} = new.{column}' for column in SnapshotRow._fields)},"
    " leased_until = NULL, attempts = 0"
    " FROM ROWS FROM (json_populate_recordset(NULL::snapshot, %s::json), unnest(%s::int[])) new"
    " WHERE s.id = new.id AND s.version = new.unnest AND s.id = ANY({})"
    f" RETURNING '{log.MATCHES}' || s.id AS stream"
)
_WAITING = _ADVANCE.format("%s")
_SKIPPING = _ADVANCE.format("ARRAY(SELECT id FROM snapshot WHERE id = ANY(%s) FOR UPDATE SKIP LOCKED)")


def advance_snapshots(steps: Sequence[tuple[AnyMatch, int]], *, wait: bool) -> Guard:
    """Writes each snapshot that still is at the version beside it. Of two rivals, one passes this guard.

    Without `wait` a locked row is passed over, so that batches cannot deadlock or wait for one match.
    """
    rows = [{"id": match.id, **snapshot_row(match)._asdict()} for match, _ in steps]
    new = msgspec.json.encode([row | {"body": "\\x" + row["body"].hex()} for row in rows]).decode()
    versions, ids = [version for _, version in steps], [match.id for match, _ in steps]
    return Guard(_WAITING if wait else _SKIPPING, [new, versions, ids])


def write_snapshot(match: AnyMatch) -> None:
    query(_upsert("snapshot", SnapshotRow._fields), [match.id, *snapshot_row(match)])


def write_listing(match: AnyMatch) -> None:
    query(_upsert("listing", ListingRow._fields), [match.id, *listing_row(match)])
    query("DELETE FROM participant WHERE match_id = %s", (match.id,))
    for row in participant_rows(match):
        query(_insert("participant", "match_id", ParticipantRow._fields), [match.id, *row])
