"""The one outbound filter: a match and its events as far as one viewer may know them."""

import logging
from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Annotated, Any, Literal, NamedTuple, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import astuple, replace

from games.engine.chance import commitment
from games.engine.game import Level
from games.engine.rules import AnyRules, Viewer
from games.engine.texts import Label
from games.record import events, moves, names
from games.record.clock import Clock, in_seconds
from games.record.events import AbortReason, Actor, Event, EventType, Outcome
from games.record.match import AnyMatch, SeatStatus, Status
from games.record.moments import Moment
from games.record.names import People, SeatKind
from games.record.narration import Narrator
from games.record.provenance import Provenance, provenance, signed_by
from games.record.ruleset import Ruleset
from games.record.settings import ForkPoint, Origin, Visibility
from games.record.words import words
from games.refusal import Refusal

logger = logging.getLogger(__name__)

# The OpenAPI document puts each game's own schema where these stand.
GameId: TypeAlias = Annotated[str, Meta(extra_json_schema={"x-game": "id"})]
GameOptions: TypeAlias = Annotated[dict[str, Any], Meta(extra_json_schema={"x-game": "options"})]
GameView: TypeAlias = Annotated[Any, Meta(extra_json_schema={"x-game": "view?"})]
GameAction: TypeAlias = Annotated[Any, Meta(extra_json_schema={"x-game": "action"})]
GameActionOrNull: TypeAlias = Annotated[Any, Meta(extra_json_schema={"x-game": "action?"})]
GameFact: TypeAlias = Annotated[Any, Meta(extra_json_schema={"x-game": "fact"})]

Asked: TypeAlias = int | Literal["all", "spectator"] | None
"""The viewpoint that a reader asked for, if any."""
Extra: TypeAlias = Literal["state", "legal_actions", "labels"]


class SeatView(Struct):
    """A seat. `label` is its name made unique within the match, as the events' `text` uses it.

    For whoever asked for the seat as `me:NAME`, `label` is that nickname.
    """

    kind: SeatKind
    account_id: str | None
    name: str | None
    label: str
    level: Level | None
    bank_seconds: float | None
    status: SeatStatus
    link: bool


class MatchSummary(Struct):
    """A match as one viewer sees it, without its `state`."""

    id: str
    game: GameId
    edition: str
    options: GameOptions
    clock: Clock | None
    visibility: Visibility
    rated: bool
    creator_id: str | None
    origin: Origin
    fork: ForkPoint | None
    rematch_of: str | None
    rules_version: int
    created_at: datetime
    started_at: datetime | None
    ended_at: datetime | None
    status: Status
    version: int
    epoch: Annotated[str, Meta(description="Changes when a restore rewinds the match. Versions then repeat.")]
    seats: list[SeatView]
    your_seats: tuple[int, ...]
    viewer: Viewer
    to_act: int | None
    deadline: datetime | None
    server_time: datetime
    legal_actions: Sequence[GameAction]
    can_undo: bool
    result: Outcome | None
    abort_reason: AbortReason | None
    seed_commitment: str
    seed: str | None
    invite: str | None
    progress: str
    tournament_id: str | None
    provenance: Provenance
    signed_by: Annotated[str | None, Meta(description="The key that signed an import. Anyone can have one.")]


class MatchView(MatchSummary):
    """A match as one viewer sees it."""

    state: GameView
    rematch_id: str | None
    prompt: str | UnsetType = UNSET
    summary: str | UnsetType = UNSET
    labels: list[Label] | UnsetType = UNSET


class PublicEvent(Struct):
    """One event of a match, as a spectator is shown it while the match runs, without its sentence."""

    version: int
    type: EventType
    at: datetime
    seat: int | None
    by: Actor | None
    action: GameActionOrNull
    facts: list[GameFact]
    seats: tuple[int, ...] | UnsetType = UNSET
    undoes: int | UnsetType = UNSET
    result: Outcome | UnsetType = UNSET
    reason: AbortReason | UnsetType = UNSET
    seed_commitment: Annotated[str, Meta(description="In `restored`: that of the new seed.")] | UnsetType = (
        UNSET
    )


class EventView(PublicEvent, kw_only=True):
    """One event of a match. `facts` and `text` tell as much of it as the viewer may know."""

    text: str
    state: GameView = UNSET
    legal_actions: Sequence[GameAction] | UnsetType = UNSET
    active: int | UnsetType | None = UNSET
    prompt: str | UnsetType = UNSET
    summary: str | UnsetType = UNSET
    labels: list[Label] | UnsetType = UNSET


class Reader(NamedTuple):
    """Who reads a match, and from which viewpoint they ask to."""

    account: str | None = None
    asked: Asked = None
    invite: str | None = None
    bot_seats: tuple[int, ...] = ()
    """The seats of the account's bot that it may ask to see. They are not its own."""

    def check(self, today: AnyMatch) -> None:
        """Refuse a viewpoint that would show a secret. The match as it is now decides, for its past too."""
        if isinstance(self.asked, int):
            today.require_seat_number(self.asked)
        allowed = (None, "spectator", *today.seats_of(self.account), *self.bot_seats)
        if not today.ended and self.asked not in allowed:
            raise Refusal(
                "forbidden",
                "Until the match has ended, you see it only from your own seats,"
                " or from your bot's if no other account of yours sits there.",
                reason="view_not_yours",
            )

    def viewer(self, match: AnyMatch) -> Viewer:
        if self.asked is not None:
            return None if self.asked == "spectator" else self.asked
        held = match.seats_of(self.account)
        return match.to_act if match.to_act in held else next(iter(held), None)


class Lens:
    """Shows one match, at any of its versions, to a reader who has been checked against it."""

    def __init__(self, today: AnyMatch, ruleset: Ruleset, people: People, reader: Reader) -> None:
        reader.check(today)
        self._today = today
        self._ruleset = ruleset
        self._people = people
        self._reader = reader
        self._narrator: Narrator | None = None

    def match(
        self, match: AnyMatch, moment: Moment, now: datetime, rematch_id: str | None = None
    ) -> MatchView:
        """`moment` is the time at which the clocks are read."""
        state = self._state(match, self._reader.viewer(match))
        return MatchView(**self._fields(match, state, moment, now), state=state, rematch_id=rematch_id)

    def summary(self, moment: Moment) -> MatchSummary:
        """If the game's own code raises, the match keeps its place in a list, without what that code adds."""
        match = self._today
        try:
            state = self._state(match, self._reader.viewer(match))
            fields = self._fields(match, state, moment, moment.at)
        except Exception:
            logger.exception("The game %s cannot show the match %s", match.settings.game, match.id)
            fields = self._fields(match, None, moment, moment.at)
        return MatchSummary(**fields)

    def needs_past(self) -> bool:
        """Whether the viewpoint passes from seat to seat, so that `event` must be told where it stood."""
        return self._reader.asked is None and len(self._today.seats_of(self._reader.account)) > 1

    def event(
        self, event: Event, after: AnyMatch | None = None, include: Collection[Extra] = ()
    ) -> EventView:
        """`after` is the match just after the event; `include` and `needs_past` call for it."""
        match = after or self._today
        viewer, rules = self._reader.viewer(match), self._ruleset.rules
        self._narrator = self._narrator or Narrator(
            self._today, self._ruleset, self._people, self._reader.account
        )
        known = _redacted(event, rules, viewer)
        shown = EventView(*astuple(known), text=self._narrator.tell(event, known.facts))
        if "state" in include:
            shown.state = self._state(match, viewer)
        if "legal_actions" in include:
            shown.legal_actions = self._legal_actions(match, viewer)
        if "labels" in include:
            view, legal = self._state(match, viewer), self._legal_actions(match, viewer)
            labels = names.labels(match, self._people, self._reader.account)
            seats = zip(labels, (seat.status for seat in match.seats), strict=True)
            shown.active = match.position.active if match.position else None
            shown.prompt, shown.summary, shown.labels = words(
                rules, view, legal, match.status, match.to_act, seats
            )
        return shown

    def _fields(self, match: AnyMatch, view: Any, moment: Moment, now: datetime) -> dict[str, Any]:
        settings, account, due = match.settings, self._reader.account, match.due
        viewer = self._reader.viewer(match)
        return {
            "id": match.id,
            "game": settings.game,
            "edition": settings.edition,
            "options": settings.options,
            "clock": settings.clock,
            "visibility": settings.visibility,
            "rated": match.rated,
            "creator_id": settings.owner,
            "origin": settings.origin,
            "provenance": provenance(self._today, self._people),
            "signed_by": signed_by(self._today, self._people),
            "fork": settings.fork,
            "rematch_of": settings.rematch_of,
            "tournament_id": settings.tournament_id if settings.origin == "tournament" else None,
            "rules_version": settings.rules_version,
            "created_at": match.created_at,
            "started_at": match.started_at,
            "ended_at": match.ended_at,
            "status": match.status,
            "version": match.version,
            "epoch": match.epoch,
            "seats": seat_views(match, self._people, account),
            "your_seats": match.seats_of(account),
            "viewer": viewer,
            "to_act": match.to_act,
            "deadline": None if due is None else moment.calendar(due),
            "server_time": now,
            "legal_actions": () if view is None else self._legal_actions(match, viewer),
            "can_undo": moves.undo_obstacle(match, account, moment) is None,
            "result": match.result,
            "abort_reason": match.abort.reason if match.abort else None,
            "seed_commitment": commitment(settings.seed),
            "seed": settings.seed if settings.seed_chosen or match.ended else None,
            "invite": settings.invite if account is not None and account == settings.creator else None,
            "progress": "" if view is None else self._ruleset.rules.progress_text(view),
        }

    def _state(self, match: AnyMatch, viewer: Viewer) -> Any:
        return self._ruleset.rules.view(match.position.state, viewer) if match.position else None

    def _legal_actions(self, match: AnyMatch, viewer: Viewer) -> Sequence[Any]:
        seat = match.to_act
        if seat is None or not (
            viewer == "all" or (viewer == seat and match.seats[seat].status == "playing")
        ):
            return ()
        return self._ruleset.rules.legal_actions(match.playing().state)


def for_spectators(event: Event, rules: AnyRules) -> PublicEvent:
    return _redacted(event, rules, None)


def _redacted(event: Event, rules: AnyRules, viewer: Viewer) -> PublicEvent:
    facts = [rules.redact(fact, viewer) for fact in event.facts]
    shown = PublicEvent(event.version, event.type, event.at, event.seat, None, None, facts)
    match change := event.change:
        case events.Acted():
            shown.by, shown.action = change.by, rules.redact_action(change.action, change.seat, viewer)
        case events.Joined() | events.Left() | events.Resigned():
            shown.seats = change.seats
        case events.Undone():
            shown.undoes = change.undoes
        case events.Finished():
            shown.result = change.result
        case events.Aborted():
            shown.reason = change.reason
        case events.Restored():
            shown.seed_commitment = commitment(change.seed)
    return shown


def with_labels(match: MatchView, rules: AnyRules) -> MatchView:
    """The match with its `prompt`, `summary` and `labels`, made from nothing but what it already shows."""
    seats = [(seat.label, seat.status) for seat in match.seats]
    said = words(rules, match.state, match.legal_actions, match.status, match.to_act, seats)
    return replace(match, **said._asdict())


def seat_views(match: AnyMatch, people: People, reader: str | None = None) -> list[SeatView]:
    settings, labels = match.settings, names.labels(match, people, reader)
    return [
        SeatView(
            kind=names.seat_kind(seat, people),
            account_id=None if settings.origin == "import" else seat.account,
            name=names.seat_name(seat, people),
            label=labels[number],
            level=seat.level,
            bank_seconds=_bank_seconds(match, number),
            status=seat.status,
            link=settings.places[number].link,
        )
        for number, seat in enumerate(match.seats)
    ]


def _bank_seconds(match: AnyMatch, seat: int) -> float | None:
    clock, position = match.settings.clock, match.position
    if clock is None:
        return None
    return in_seconds(position.banks[seat] if position else clock.full_bank)
