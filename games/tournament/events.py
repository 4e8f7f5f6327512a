"""Everything that can happen to a tournament. These are stored for ever, and hold ids but no names.

An entrant is an account's id, or a level of the AI as `ai:easy`.
"""

from typing import Literal, TypeAlias

from msgspec import Struct

from games.tournament.settings import Settings

Kind: TypeAlias = Literal["human", "bot", "ai"]
Departure: TypeAlias = Literal["left", "removed", "absent", "disqualified"]
CancelReason: TypeAlias = Literal["organizer", "organizer_gone", "too_few_entrants", "expired"]
Table: TypeAlias = tuple[str, ...]
"""Entrants in the order of their seats. One alone has a bye."""


class Created(Struct, frozen=True):
    organizer: str
    settings: Settings
    invite: str | None = None


class Edited(Struct, frozen=True):
    settings: Settings
    invite: str | None
    fields: tuple[str, ...]
    """Those that changed. `name` may be among them, though no event holds its text."""


class Entered(Struct, frozen=True):
    entrant: str
    kind: Kind
    owner: str | None = None


class Withdrawn(Struct, frozen=True):
    entrant: str
    reason: Departure


class Readmitted(Struct, frozen=True):
    entrant: str


class Started(Struct, frozen=True):
    seeding: tuple[str, ...]
    """Every entrant, the favourite first."""
    rounds: int


class RoundCalled(Struct, frozen=True):
    """The organizer ends the wait for this round."""

    round: int


class RoundDrawn(Struct, frozen=True):
    tables: tuple[Table, ...]


class PlayOffAdded(Struct, frozen=True):
    """One more match for a knockout's pairing that is level. Rounds and tables count from 1."""

    round: int
    table: int


class MatchStarted(Struct, frozen=True):
    round: int
    table: int
    number: int
    """Within the pairing, from 1."""
    match: str
    seats: Table


class MatchFinished(Struct, frozen=True):
    match: str
    ranks: tuple[int, ...]
    """By seat."""
    timed_out: tuple[str, ...] = ()
    """Those who forfeited it on time."""


class MatchAborted(Struct, frozen=True):
    match: str
    replay: bool


class Finished(Struct, frozen=True):
    scoring: int = 1
    """The version of the rules by which it is ranked for good. See `state.SCORING`."""


class Cancelled(Struct, frozen=True):
    reason: CancelReason


TournamentEvent: TypeAlias = (
    Created
    | Edited
    | Entered
    | Withdrawn
    | Readmitted
    | Started
    | RoundCalled
    | RoundDrawn
    | PlayOffAdded
    | MatchStarted
    | MatchFinished
    | MatchAborted
    | Finished
    | Cancelled
)

TYPES: dict[type[TournamentEvent], str] = {
    Created: "created",
    Edited: "edited",
    Entered: "entered",
    Withdrawn: "withdrawn",
    Readmitted: "readmitted",
    Started: "started",
    RoundCalled: "round_called",
    RoundDrawn: "round_drawn",
    PlayOffAdded: "play_off_added",
    MatchStarted: "match_started",
    MatchFinished: "match_finished",
    MatchAborted: "match_aborted",
    Finished: "finished",
    Cancelled: "cancelled",
}
