"""Everything that can happen to a match. These are stored for ever: see `codec` before changing one."""

from datetime import datetime
from typing import Annotated, Any, Generic, Literal, NamedTuple, TypeAlias

from msgspec import Meta, Struct

from games.engine.rules import Action, Fact
from games.record.clock import Clock
from games.record.moments import Moment
from games.record.settings import ForkPoint, Origin, Place, Seed, Visibility

Actor: TypeAlias = Literal["player", "ai", "timeout"]
AbortReason: TypeAlias = Literal[
    "creator_left", "declined", "expired", "resigned", "timed_out", "operator", "game_error"
]
EventType: TypeAlias = Literal[
    "created",
    "joined",
    "left",
    "started",
    "action",
    "undone",
    "resigned",
    "forfeited",
    "finished",
    "aborted",
    "restored",
]


class Outcome(Struct, frozen=True):
    """How a match ended. `scores` is null when it ended early, because players left."""

    scores: tuple[int, ...] | None
    ranks: tuple[int, ...]
    winners: tuple[int, ...]
    reason: Literal["completed", "forfeit"]


class Change(Struct, frozen=True, omit_defaults=True, kw_only=True):
    downtime: Annotated[int, Meta(ge=0, le=10**12)] = 0


class Created(Change, frozen=True):
    game: str
    edition: str
    edition_hash: str
    rules_version: int
    options: dict[str, Any]
    places: tuple[Place, ...]
    clock: Clock | None
    visibility: Visibility
    rated: bool
    seed: Seed
    seed_chosen: bool
    origin: Origin
    creator: str | None
    invite: str | None = None
    fork: ForkPoint | None = None
    rematch_of: str | None = None
    importer: str | None = None
    imported_at: datetime | None = None
    tournament_id: str | None = None
    """With one, leaving is always a forfeit and nothing is undone. An import keeps it, so as to verify."""
    signed_by: str | None = None
    """Of an import: the key whose signature its export bore, if that was good."""

    @property
    def owner(self) -> str | None:
        """The account here that brought the match about. An import's `creator` is a stranger."""
        return self.importer if self.origin == "import" else self.creator


class Joined(Change, frozen=True):
    seats: Annotated[tuple[int, ...], Meta(min_length=1)]
    account: str


class Left(Change, frozen=True):
    seats: tuple[int, ...]
    account: str


class Started(Change, Generic[Fact], frozen=True):
    """Holds the set-up; or, in a fork, every fact in force at the fork."""

    facts: tuple[Fact, ...]


class Acted(Change, Generic[Action, Fact], frozen=True):
    seat: int
    by: Actor
    action: Action
    facts: tuple[Fact, ...]
    bank_left: int | None = None
    """In milliseconds, if the action drew on the seat's bank."""


class Undone(Change, frozen=True):
    seat: int
    undoes: int


class Resigned(Change, frozen=True):
    seats: Annotated[tuple[int, ...], Meta(min_length=1)]


class Forfeited(Change, frozen=True):
    seat: int


class Finished(Change, frozen=True):
    result: Outcome


class Aborted(Change, frozen=True):
    reason: AbortReason
    account: str | None = None


class Restored(Change, frozen=True):
    """The database was rewound to here. What followed is lost, and may have shown the seed and the cards.

    So draws come from a new seed, the match is no longer rated, and the present decision's time starts again.
    """

    seed: Seed


AnyChange: TypeAlias = (
    Created
    | Joined
    | Left
    | Started[Any]
    | Acted[Any, Any]
    | Undone
    | Resigned
    | Forfeited
    | Finished
    | Aborted
    | Restored
)

TYPES: dict[type[Change], EventType] = {
    Created: "created",
    Joined: "joined",
    Left: "left",
    Started: "started",
    Acted: "action",
    Undone: "undone",
    Resigned: "resigned",
    Forfeited: "forfeited",
    Finished: "finished",
    Aborted: "aborted",
    Restored: "restored",
}


class Event(NamedTuple):
    version: int
    at: datetime
    change: AnyChange

    @property
    def type(self) -> EventType:
        return TYPES[type(self.change)]

    @property
    def moment(self) -> Moment:
        return Moment(self.at, self.change.downtime)

    @property
    def facts(self) -> tuple[Any, ...]:
        return self.change.facts if isinstance(self.change, (Acted, Started)) else ()

    @property
    def seat(self) -> int | None:
        """The seat that the event is about; of several, the first."""
        match self.change:
            case Acted(seat=seat) | Undone(seat=seat) | Forfeited(seat=seat):
                return seat
            case Joined(seats=seats) | Left(seats=seats) | Resigned(seats=seats):
                return seats[0]
        return None
