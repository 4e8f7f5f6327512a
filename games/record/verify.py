"""Checking an export with no server: every event is decided again, by the code that a server uses."""

from collections import deque
from datetime import UTC, datetime
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct

from games.catalog import game_named
from games.engine.chance import commitment
from games.engine.edition_files import check_data
from games.engine.editions import Edition, bundled
from games.engine.errors import Invalid
from games.engine.strict import convert, with_whole_numbers
from games.record import codec, events, leaving, moves, seating, signatures
from games.record.differences import require_equal
from games.record.draft import Draft
from games.record.events import AnyChange, Created, Event, EventType
from games.record.export import FORMAT, Export, Log, Record, flatten, summary
from games.record.fold import Replay
from games.record.names import Person
from games.record.ruleset import Ruleset, ruleset_of
from games.record.settings import ForkPoint, Place
from games.record.views import seat_views
from games.refusal import Refusal


class Verified(NamedTuple):
    ruleset: Ruleset
    lineage: list[Log]
    """The match's log, then that of the match it was forked from, and so on."""
    signer: str | None
    """The key that signed it. Only a key that one trusts proves its names."""


class _Envelope(Struct):
    version: int
    type: EventType
    at: Annotated[datetime, Meta(tz=True)]


def verify(document: Any) -> Verified:
    """The match in a parsed export. `Invalid` names the first thing in it that is wrong."""
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Invalid(
            f'This is not a match export that this release reads: "format" must be "{FORMAT}".',
            reason="not_an_export",
        )
    # The game comes first, so that a fault in it is named by its place.
    record = {name: value for name, value in document.items() if name != "signature"}
    export: Export = convert(with_whole_numbers(record), Export)
    try:
        codec.require_known(game_named(export.game), export.event_schema)
    except codec.FromTheFuture as error:
        raise Invalid(str(error), "event_schema", reason="unknown_event_schema") from None
    ruleset = _ruleset(export)
    lineage, _ = _verify_record(export, ruleset, export.event_schema)
    signer = signatures.signer(document)
    if signer is None and document.get("signature") is not None:
        raise Invalid(
            "The game is sound, but its signature is BAD: the export was changed after signing.",
            reason="bad_signature",
        )
    return Verified(ruleset, lineage, signer)


def _ruleset(export: Export) -> Ruleset:
    game = game_named(export.game)
    if not 1 <= export.rules_version <= game.rules_version:
        raise Invalid(
            f"This release knows rules versions 1 to {game.rules_version}.",
            "rules_version",
            reason="unknown_rules_version",
            params={"latest": game.rules_version},
        )
    try:
        edition: Edition = check_data(export.edition_data, game)
    except Invalid as fault:
        raise fault.under("edition_data") from None
    named = bundled(game).get(export.edition, edition)
    if (named.id, named.hash) != (export.edition, edition.hash):
        raise Invalid(
            "These are not the cards of the edition that the record names.",
            "edition_data",
            reason="edition_differs",
        )
    return ruleset_of(named, export.rules_version)


def _verify_record(record: Record, ruleset: Ruleset, schema: int) -> tuple[list[Log], Replay]:
    if commitment(record.seed) != record.seed_commitment:
        raise Invalid("The SHA-256 of the seed is not the commitment.", "seed", reason="seed_differs")
    lineage: list[Log] = []
    parent = None
    if record.parent:
        try:
            lineage, parent = _verify_record(record.parent, ruleset, schema)
        except Invalid as fault:
            raise fault.under("parent") from None
    referee = _Referee(record, ruleset, schema, parent)
    for index, recorded in enumerate(record.events):
        try:
            referee.check(index + 1, recorded)
        except Invalid as fault:
            raise Invalid(
                f"Event {index + 1} is wrong. {fault.detail}",
                "events",
                index,
                *fault.path,
                reason="wrong_event",
                params={"event": index + 1},
            ) from None
    replay = referee.finish()
    match, seats = replay.match, record.seats
    if isinstance(record, Export) and not match.ended:
        raise Invalid(
            f"The record stops at event {match.version}, before the match has ended.",
            "events",
            reason="record_cut_short",
            params={"version": match.version},
        )
    for name, right in summary(match).items():
        # Unlike their JSON, two times are equal whatever their zones.
        if getattr(record, name) != right:
            require_equal({name: getattr(record, name)}, {name: right})
    people = {
        seat.account: Person(shown.name, shown.kind if shown.kind in ("guest", "bot") else "player")
        for seat, shown in reversed(list(zip(match.seats, seats, strict=False)))
        if seat.account
    }
    require_equal(_seating(seats), _seating(seat_views(match, people)))
    return [Log(match, replay.events, people), *lineage], replay


def _seating(seats: list[Any]) -> dict[str, Any]:
    """What the events prove of the seats. Names are only labels."""
    return {"seats": [{"level": seat.level, "status": seat.status} for seat in seats]}


class _Referee:
    """Gives the cause of each event to the command that a server would run, and compares what comes of it."""

    def __init__(self, record: Record, ruleset: Ruleset, schema: int, parent: Replay | None) -> None:
        self._record = record
        self._ruleset = ruleset
        self._schema = schema
        self._parent = parent
        self._replay: Replay | None = None
        self._expected: deque[Event] = deque()

    def check(self, version: int, recorded: dict[str, Any]) -> None:
        envelope: _Envelope = convert(recorded, _Envelope)
        require_equal({"version": envelope.version}, {"version": version})
        if not 2000 <= envelope.at.year < 3000:
            raise Invalid("That time cannot be right.", "at")
        game = self._ruleset.game
        try:
            recorded = codec.upcast(game, envelope.type, self._schema, recorded)
        except (AttributeError, LookupError, TypeError, ValueError):
            raise Invalid(f"It does not have the shape of schema {self._schema}.") from None
        if not self._expected:
            cause = Event(
                version, envelope.at.astimezone(UTC), convert(recorded, codec.types_of(game)[envelope.type])
            )
            try:
                self._expected.extend(self._decide(cause).events)
            except Refusal as refusal:
                raise Invalid(refusal.detail) from None
            if not self._expected:
                raise Invalid(f"Nothing at this point calls for an event of type `{envelope.type}`.")
        event = self._expected.popleft()
        right = flatten(event)
        require_equal(
            {name: (recorded | {"at": envelope.at.astimezone(UTC)}).get(name) for name in right}, right
        )
        if self._replay:
            self._replay.add(event)
        else:
            self._replay = Replay(self._record.id, event, self._ruleset)

    def finish(self) -> Replay:
        assert self._replay is not None
        if self._expected:
            missing = self._expected[0]
            raise Invalid(
                f"Event {missing.version}, of type `{missing.type}`, is missing.",
                "events",
                reason="event_missing",
                params={"event": missing.version, "type": missing.type},
            )
        return self._replay

    def _decide(self, cause: Event) -> Draft:
        inherited = self._parent.facts if self._parent else tuple
        if self._replay is None:
            if not isinstance(cause.change, Created):
                raise Invalid("A match begins with a `created` event.", "type")
            self._check_settings(cause.change)
            draft = Draft.new(self._record.id, cause.change, self._ruleset, cause.moment, inherited)
            seating.start_if_full(draft)
            return draft
        if self._replay.match.ended:
            raise Invalid("The match had already ended.")
        draft = Draft(self._replay.match, self._ruleset, cause.moment, inherited)
        _run_command(draft, cause.change, self._replay)
        return draft

    def _check_settings(self, created: Created) -> None:
        ruleset, record = self._ruleset, self._record
        right = {
            "game": ruleset.game.id,
            "edition": ruleset.edition.id,
            "edition_hash": ruleset.edition.hash,
            "rules_version": record.rules_version,
            "seed": record.seed,
            "options": ruleset.check(len(created.places), created.options),
            "fork": self._fork_point(created),
        }
        require_equal({name: getattr(created, name) for name in right}, right)
        ruleset.check_levels([place.level for place in created.places], "places")
        for number, place in enumerate(created.places):
            forms = (
                Place(place.account or None, place.invited and bool(place.account)),
                Place(level=place.level),
            )
            if place not in (*forms, Place(link=True)):
                raise Invalid(
                    "A seat is for one account, for the AI, for a link or for anyone.",
                    "places",
                    number,
                    reason="malformed_place",
                )

    def _fork_point(self, created: Created) -> ForkPoint | None:
        if self._parent is None:
            return None
        parent = self._parent.match
        if parent.position is None or parent.position.active is None:
            raise Invalid(
                "The parent's record does not stop at a position that can be played on from.",
                reason="parent_not_playable",
            )
        if (len(parent.seats), parent.settings.options) != (len(created.places), created.options):
            raise Invalid(
                "A fork has as many seats as its parent, and the same options.",
                reason="fork_differs_from_parent",
            )
        depth = parent.settings.fork.depth if parent.settings.fork else 0
        return ForkPoint(parent.id, parent.version, parent.position.moves, depth + 1)


def _run_command(draft: Draft, change: AnyChange, replay: Replay) -> None:
    match = draft.match
    match change:
        case events.Acted():
            moves.require_running(match)
            if change.by == "timeout":
                allowed = leaving.penalty(draft) == "autoplay"
            else:
                allowed = change.by == ("player" if match.decider else "ai")
            if not allowed:
                raise Invalid(f"Seat {match.to_act} could not have been played by `{change.by}` here.", "by")
            moves.act(draft, draft.ruleset.rules.canonical(change.action), change.by)
        case events.Joined():
            seating.join(draft, change.account, change.seats[0], has_invite=True)
        case (
            events.Left(account=account)
            | events.Aborted(reason="creator_left" | "declined", account=str(account))
        ):
            seating.leave(draft, account)
        case events.Undone():
            moves.undo(draft, match.decider, replay.before_last_action())
        case events.Resigned() if change.seats[0] in range(len(match.seats)):
            leaving.resign(draft, match.seats[change.seats[0]].account or "")
        case events.Aborted(reason="resigned", account=str(account)):
            leaving.resign(draft, account)
        case events.Forfeited() | events.Aborted(reason="timed_out") if leaving.penalty(draft) != "autoplay":
            leaving.time_out(draft, lambda _: None)
        case events.Aborted(reason="expired"):
            seating.expire(draft)
        case events.Aborted(reason="operator" | "game_error" as reason):
            leaving.abort(draft, reason)
        case events.Restored():
            draft.add(change)
