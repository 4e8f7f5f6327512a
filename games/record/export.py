"""An ended match as one self-contained document. docs/records.md describes the format."""

from collections.abc import Sequence
from datetime import datetime
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from games.engine.chance import commitment
from games.record import codec
from games.record.clock import Clock
from games.record.events import Event, Outcome, Restored
from games.record.match import AnyMatch, Status
from games.record.names import People
from games.record.narration import Narrator
from games.record.ruleset import Ruleset
from games.record.settings import Origin, Visibility
from games.record.signatures import Signature
from games.record.views import SeatView, seat_views

FORMAT: Literal["tatami-match/1"] = "tatami-match/1"

# What would let a reader into other matches, or says how this server came by the record.
_WITHHELD = ("invite", "rematch_of", "importer", "imported_at", "signed_by")


class Log(NamedTuple):
    """A match's events up to some version, with the match as they leave it."""

    match: AnyMatch
    events: Sequence[Event]
    people: People


class Record(Struct, kw_only=True):
    """A match's unredacted events, and what they come to. A fork's `parent` stops at the fork."""

    id: str
    game: str
    edition: str
    rules_version: int
    options: dict[str, Any]
    clock: Clock | None
    visibility: Visibility
    rated: bool
    origin: Origin
    seed: str
    seed_commitment: str
    seats: list[SeatView]
    status: Status
    result: Outcome | None
    created_at: datetime
    ended_at: datetime | None
    parent: "Record | None"
    events: Annotated[list[dict[str, Any]], Meta(min_length=1)]
    tournament_id: str | None = None


class Export(Record, kw_only=True):
    """An ended match, with all that is needed to verify and replay it."""

    format: Literal["tatami-match/1"]
    event_schema: Annotated[int, Meta(ge=1)]
    edition_data: dict[str, Any]
    cursor: str | UnsetType = UNSET
    signature: Signature | UnsetType = UNSET


def export(ruleset: Ruleset, lineage: Sequence[Log]) -> Export:
    """`lineage` is the match's log, then that of the match it was forked from, and so on."""
    parent = None
    for log in reversed(lineage[1:]):
        parent = Record(**_fields(ruleset, log), parent=parent)
    fields = _fields(ruleset, lineage[0])
    return Export(
        **fields,
        parent=parent,
        format=FORMAT,
        event_schema=codec.schema_of(ruleset.game),
        edition_data=ruleset.edition.data,
    )


def summary(match: AnyMatch) -> dict[str, Any]:
    """The fields of a record that follow from its events."""
    settings = match.settings
    return {
        "game": settings.game,
        "edition": settings.edition,
        "rules_version": settings.rules_version,
        "options": settings.options,
        "clock": settings.clock,
        "visibility": settings.visibility,
        "rated": match.rated,
        "origin": settings.origin,
        "tournament_id": settings.tournament_id,
        "seed": settings.seed,
        "seed_commitment": commitment(settings.seed),
        "status": match.status,
        "result": match.result,
        "created_at": match.created_at,
        "ended_at": match.ended_at,
    }


def flatten(event: Event) -> dict[str, Any]:
    """An event with the fields that the API gives every event, and all that is stored of it."""
    body = msgspec.to_builtins(event.change)
    for name in _WITHHELD:
        body.pop(name, None)
    if isinstance(event.change, Restored):
        body["seed_commitment"] = commitment(event.change.seed)
    common = {"version": event.version, "type": event.type, "at": event.at, "seat": event.seat}
    return {**common, "by": None, "action": None, "facts": (), **body}


def _fields(ruleset: Ruleset, log: Log) -> dict[str, Any]:
    narrator = Narrator(log.match, ruleset, log.people)
    return {
        "id": log.match.id,
        **summary(log.match),
        "seats": seat_views(log.match, log.people),
        "events": [{**flatten(event), "text": narrator.tell(event, event.facts)} for event in log.events],
    }
