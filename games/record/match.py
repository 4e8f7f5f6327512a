"""A match as its events have left it. It holds every secret: only `views` may show one."""

from datetime import datetime
from typing import Any, Generic, Literal, TypeAlias

from msgspec import Struct

from games.engine.chance import commitment
from games.engine.errors import Invalid
from games.engine.game import Level
from games.engine.rules import State
from games.record.clock import DAY
from games.record.events import Aborted, Actor, Created, Outcome

Status: TypeAlias = Literal["open", "running", "finished", "aborted"]
SeatStatus: TypeAlias = Literal["open", "invited", "playing", "resigned", "forfeited"]

WAIT_FOR_PLAYERS = 7 * DAY * 1000
STAND_IN: Level = "medium"


class Seat(Struct, frozen=True, array_like=True):
    status: SeatStatus
    account: str | None = None
    level: Level | None = None
    decided: bool = False
    timeouts: int = 0
    """In a row."""
    undos: int = 0
    left: int | None = None
    """The version at which it resigned or forfeited."""


class LastAction(Struct, frozen=True, array_like=True):
    version: int
    seat: int
    by: Actor
    revealed: bool
    due: int | None
    """The deadline that it was made under."""


class Position(Struct, Generic[State], frozen=True, array_like=True):
    """The part of a match that an undo takes back. Times are service time."""

    state: State
    active: int | None
    moves: int
    asked: int
    """When the present decision was asked for."""
    banks: tuple[int, ...]
    last: LastAction | None = None


class Match(Struct, Generic[State], frozen=True, array_like=True):
    id: str
    settings: Created
    version: int
    status: Status
    seats: tuple[Seat, ...]
    created_at: datetime
    changed_at: datetime
    opened: int
    """`created_at` in service time."""
    started_at: datetime | None = None
    ended_at: datetime | None = None
    position: Position[State] | None = None
    result: Outcome | None = None
    abort: Aborted | None = None
    former: dict[str, int] = {}
    """Accounts that gave up a seat before the start, each with the version at which it did."""
    new_seed: str | None = None
    """That of the latest restore, if there was one."""

    @property
    def seed(self) -> str:
        """The one that the next draws come from."""
        return self.settings.seed if self.new_seed is None else self.new_seed

    @property
    def epoch(self) -> str:
        """Tells this history of the match from any that a restore has discarded."""
        return commitment(self.seed)[:12]

    @property
    def rated(self) -> bool:
        return self.settings.rated and self.new_seed is None

    @property
    def ended(self) -> bool:
        return self.ended_at is not None

    @property
    def to_act(self) -> int | None:
        return self.position.active if self.position and self.status == "running" else None

    @property
    def decider(self) -> str | None:
        """The account that is to act, unless the AI is."""
        seat = self.to_act
        return self.seats[seat].account if seat is not None and self.seats[seat].status == "playing" else None

    @property
    def ai_level(self) -> Level | None:
        """The level of the AI that is to act, for its own seat or for one that was left."""
        if self.to_act is None or self.decider:
            return None
        return self.seats[self.to_act].level or STAND_IN

    @property
    def due(self) -> int | None:
        """The deadline of the present decision, in service time."""
        clock, position = self.settings.clock, self.position
        if not (clock and position and self.decider) or position.active is None:
            return None
        return clock.deadline(position.asked, position.banks[position.active])

    @property
    def expires(self) -> int | None:
        """When an open match stops waiting for players, in service time."""
        return self.opened + WAIT_FOR_PLAYERS if self.status == "open" else None

    @property
    def accounts(self) -> list[str]:
        """Those seated or invited, each once."""
        return list(dict.fromkeys(seat.account for seat in self.seats if seat.account))

    def seats_of(self, account: str | None) -> tuple[int, ...]:
        """The seats that the account holds. An invitation is not yet a seat."""
        if account is None:
            return ()
        return tuple(
            n for n, seat in enumerate(self.seats) if seat.account == account and seat.status != "invited"
        )

    def invitations_of(self, account: str) -> tuple[int, ...]:
        return tuple(
            n for n, seat in enumerate(self.seats) if seat.account == account and seat.status == "invited"
        )

    def require_seat_number(self, seat: int) -> None:
        if not 0 <= seat < len(self.seats):
            raise Invalid(
                f"There is no seat {seat}: this match has 0 to {len(self.seats) - 1}.",
                "seat",
                reason="no_such_seat",
                params={"seat": seat, "seats": len(self.seats)},
            )

    def has_decided(self, account: str) -> bool:
        return any(seat.decided for seat in self.seats if seat.account == account)

    def must_finish(self, account: str) -> bool:
        """Whether the account's leaving is a loss. Otherwise it aborts the match."""
        return self.settings.tournament_id is not None or self.has_decided(account)

    def playing(self) -> Position[State]:
        """The position of a match that is known to have started."""
        assert self.position is not None
        return self.position


AnyMatch: TypeAlias = Match[Any]
