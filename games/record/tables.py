"""An export as rows of four flat tables. docs/records.md describes them."""

from collections.abc import Iterator
from datetime import datetime
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta, Struct

from games.engine.errors import Invalid
from games.engine.strict import convert, with_whole_numbers
from games.record import signatures
from games.record.export import FORMAT, Export, Record
from games.record.verify import verify


class MatchRow(NamedTuple):
    match_id: str
    game: str
    edition: str
    rules_version: int
    options: str
    clock: str | None
    seats: int
    rated: bool
    visibility: str
    origin: str
    tournament_id: str | None
    parent_id: str | None
    status: str
    reason: str | None
    moves: int
    created_at: datetime
    started_at: datetime | None
    ended_at: datetime | None
    signed_by: str | None


class SeatRow(NamedTuple):
    match_id: str
    seat: int
    kind: str
    account_id: str | None
    name: str | None
    level: str | None
    status: str
    turn_order: int | None
    score: int | None
    rank: int | None
    won: bool | None


class MoveRow(NamedTuple):
    match_id: str
    version: int
    move: int
    seat: int | None
    by: str | None
    type: str | None
    action: str
    at: datetime
    seconds: float


class FactRow(NamedTuple):
    match_id: str
    version: int
    number: int
    seat: int | None
    type: str | None
    fact: str


TABLES: dict[str, type[tuple[Any, ...]]] = {
    "matches": MatchRow,
    "seats": SeatRow,
    "moves": MoveRow,
    "facts": FactRow,
}


class _Event(Struct):
    version: int
    type: str
    at: Annotated[datetime, Meta(tz=True)]
    seat: int | None = None
    by: str | None = None
    action: Any = None
    facts: list[Any] = []
    downtime: int = 0
    reason: str | None = None


def rows_of(document: Any) -> dict[str, list[Any]]:
    """By table. A signed export must be as it was signed, and any other must verify."""
    signer = signatures.signer(document) if isinstance(document, dict) else None
    if signer and document.get("format") == FORMAT:
        try:
            return _rows(convert(document, Export), signer)
        except (Invalid, IndexError):
            pass
    verify(document)
    return _rows(convert(with_whole_numbers(document), Export), signer)


def _rows(export: Export, signer: str | None) -> dict[str, list[Any]]:
    id, result, events = export.id, export.result, _events(export)
    in_force = _in_force(events)
    inherited = _actors(export.parent)
    actions = [(event, seconds) for event, seconds in in_force if event.type == "action"]
    moves = [
        MoveRow(id, e.version, move, e.seat, e.by, _type(e.action), _json(e.action), e.at, seconds)
        for move, (e, seconds) in enumerate(actions, len(inherited) + 1)
    ]
    order = list(dict.fromkeys([*inherited, *(move.seat for move in moves)]))
    match = MatchRow(
        match_id=id,
        game=export.game,
        edition=export.edition,
        rules_version=export.rules_version,
        options=_json(export.options),
        clock=_json(export.clock) if export.clock else None,
        seats=len(export.seats),
        rated=export.rated,
        visibility=export.visibility,
        origin=export.origin,
        tournament_id=export.tournament_id,
        parent_id=export.parent.id if export.parent else None,
        status=export.status,
        reason=result.reason if result else events[-1].reason,
        moves=len(moves),
        created_at=export.created_at,
        started_at=in_force[0][0].at if in_force else None,
        ended_at=export.ended_at,
        signed_by=signer,
    )
    seats = [
        SeatRow(
            match_id=id,
            seat=number,
            kind=seat.kind,
            account_id=seat.account_id,
            name=seat.name,
            level=seat.level,
            status=seat.status,
            turn_order=order.index(number) + 1 if number in order else None,
            score=result.scores[number] if result and result.scores else None,
            rank=result.ranks[number] if result else None,
            won=number in result.winners if result else None,
        )
        for number, seat in enumerate(export.seats)
    ]
    facts = [row for event, _ in in_force for row in _facts(id, event)]
    return {"matches": [match], "seats": seats, "moves": moves, "facts": facts}


def _events(record: Record) -> list[_Event]:
    events: list[_Event] = convert(record.events, list[_Event])
    return events


def _in_force(events: list[_Event]) -> list[tuple[_Event, float]]:
    """The start and each action that was not undone, with the seconds of service time that it took."""
    kept: list[tuple[_Event, float]] = []
    asked = events[0]
    for event in events:
        if event.type == "undone":
            kept.pop()
        elif event.type in ("started", "action"):
            seconds = (event.at - asked.at).total_seconds() - (event.downtime - asked.downtime) / 1000
            kept.append((event, round(max(seconds, 0.0), 3)))
        elif event.type != "restored":
            continue
        asked = event
    return kept


def _actors(record: Record | None) -> list[int | None]:
    """The seat of each action in force, from the start of the first match that it was forked from."""
    if record is None:
        return []
    own = [event.seat for event, _ in _in_force(_events(record)) if event.type == "action"]
    return _actors(record.parent) + own


def _facts(match_id: str, event: _Event) -> Iterator[FactRow]:
    for number, fact in enumerate(event.facts, 1):
        seat = fact.get("seat") if isinstance(fact, dict) else None
        yield FactRow(
            match_id, event.version, number, seat if type(seat) is int else None, _type(fact), _json(fact)
        )


def _type(value: Any) -> str | None:
    return str(value["type"]) if isinstance(value, dict) and "type" in value else None


def _json(value: Any) -> str:
    return msgspec.json.encode(value).decode()
