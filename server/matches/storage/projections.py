"""The rows that follow from a match. They are written in the transaction that appends to it."""

from collections.abc import Collection, Iterator, Sequence
from typing import Literal, TypeAlias

from django.db.models import Model

from events.followers import Unreadable
from events.projections import Projection, Source, Table, Values
from events.sql import as_json, query
from events.store import Guard
from games.catalog import GAMES, NotInstalled
from games.ids import AI_PREFIX
from games.record.fold import Replay
from games.record.match import AnyMatch
from server.matches.models import Listing, Meeting, Participant, Snapshot
from server.matches.storage import log, snapshots

Work: TypeAlias = Literal["deadline", "quick", "search"]
"""The names of a match's jobs: enforcing a deadline, or an AI turn on the queue of that name."""


def work_of(match: AnyMatch) -> tuple[Work | None, int | None]:
    """What a worker must do for the match, and from what service time."""
    if level := match.ai_level:
        # Nobody waits on a match without people, so it yields to those who do.
        slow = level in ("hard", "expert")
        return "search" if slow or not match.accounts else "quick", match.playing().asked
    due = match.due if match.expires is None else match.expires
    return None if due is None else "deadline", due


def snapshot_values(match: AnyMatch) -> Values:
    """Plain values, since every move needs them and a model instance is slow to make."""
    settings, (work, due) = match.settings, work_of(match)
    return {
        "id": match.id,
        "game": settings.game,
        "version": match.version,
        "accounts": match.accounts,
        "decider": match.decider,
        "work": work,
        "due": due,
        "owner": settings.owner or settings.tournament_id or match.id,
        "layout": snapshots.layout(GAMES[settings.game]),
        "body": snapshots.encode(match),
    }


def _listing(match: AnyMatch) -> Listing:
    settings, waiting = match.settings, match.status == "open"
    return Listing(
        id=match.id,
        game=settings.game,
        status=match.status,
        public=settings.visibility == "public",
        origin=settings.origin,
        rated=match.rated,
        joinable=waiting
        and any(s.status == "open" and not p.link for s, p in zip(match.seats, settings.places, strict=True)),
        ai_only=all(seat.level for seat in match.seats),
        invitations=len({seat.account for seat in match.seats if seat.status == "invited"}) if waiting else 0,
        listed_at=settings.imported_at or match.created_at,
        created_elsewhere_at=settings.imported_at and match.created_at,
        rematch_of=settings.rematch_of,
        tournament_id=settings.tournament_id if settings.origin == "tournament" else None,
    )


def _participants(match: AnyMatch) -> Iterator[Participant]:
    settings = match.settings
    accounts = {settings.owner, *(() if settings.origin == "import" else match.accounts)}
    levels = {AI_PREFIX + seat.level for seat in match.seats if seat.level}
    for account in sorted(filter(None, accounts | levels)):
        yield Participant(
            match_id=match.id,
            account=account,
            creator=account == settings.owner,
            seated=account in levels or bool(match.seats_of(account)),
            invited=bool(match.invitations_of(account)),
            listed_at=settings.imported_at or match.created_at,
            ended_at=match.ended_at,
        )


def _rows(replay: Replay) -> list[Model]:
    listing, participants = _listing(replay.match), list(_participants(replay.match))
    kind = Meeting.kind_of(listing.game, listing.status, listing.origin, listing.rated, listing.public)
    others = ["", *(each.account for each in participants if each.seated)]
    meetings = (
        Meeting(listing.id, each.account, other, kind, listing.listed_at)
        for each in participants
        for other in others
    )
    return [Snapshot(**snapshot_values(replay.match)), listing, *participants, *meetings]


def _replay(match_id: str) -> Replay:
    try:
        return log.replay(match_id)
    except NotInstalled as missing:
        raise Unreadable(f"its game, {missing.game}, is not installed.") from None


def _harmless(stored: Values, right: Values) -> Collection[str]:
    """Another release's snapshot is never read, and equal matches may be encoded differently."""
    game = GAMES[right["game"]]
    old, new = (snapshots.decode(game, row["layout"], row["body"]) for row in (stored, right))
    return ("layout", "body") if stored["layout"] != right["layout"] or old == new else ()


MATCHES = Source(
    log.MATCHES, "Match", _replay, lambda id: query("SELECT 1 FROM snapshot WHERE id = %s FOR UPDATE", (id,))
)
_SNAPSHOT = Table(Snapshot, "id", ("leased_until", "attempts"), _harmless)
_LISTING, _PARTICIPANT = Table(Listing, "id"), Table(Participant, "match_id")
Projection("matches", MATCHES, [_SNAPSHOT, _LISTING, _PARTICIPANT, Table(Meeting, "match")], _rows)

_CHANGES = ", ".join(f"{name} = new.{name}" for name in _SNAPSHOT.columns if name != "id")
_ADVANCE = (
    f"UPDATE snapshot s SET {_CHANGES}, leased_until = NULL, attempts = 0"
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
    new = as_json(snapshot_values(match) for match, _ in steps)
    versions, ids = [version for _, version in steps], [match.id for match, _ in steps]
    return Guard(_WAITING if wait else _SKIPPING, [new, versions, ids])


def insert_snapshot(match: AnyMatch) -> None:
    _SNAPSHOT.upsert([snapshot_values(match)])


def write_listing(match: AnyMatch) -> None:
    _LISTING.upsert([_LISTING.values(_listing(match))])
    query("DELETE FROM participant WHERE match_id = %s", (match.id,))
    _PARTICIPANT.upsert([_PARTICIPANT.values(row) for row in _participants(match)])
