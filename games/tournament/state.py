"""A tournament as its events have left it. Only `fold` changes one."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, NamedTuple, TypeAlias

from games.tournament.events import CancelReason, Departure, Kind, Table, TournamentEvent
from games.tournament.settings import Settings

Status: TypeAlias = Literal["open", "running", "finished", "cancelled"]
EntrantStatus: TypeAlias = Literal["playing"] | Departure
FixtureStatus: TypeAlias = Literal["waiting", "running", "finished", "walkover", "void"]

POINT = 12
"""Scores are kept in twelfths, in which half a point shared among up to three rivals is whole."""

SCORING = 2
"""The version of the rules of ranking. Under 1, going out costs no place, and a bye has no stand-in."""


@dataclass(slots=True)
class Fixture:
    """One match that a pairing is to play."""

    seats: Table
    status: FixtureStatus = "waiting"
    match: str | None = None
    started_at: datetime | None = None
    ranks: dict[str, int] = field(default_factory=dict)
    """Once there is a result. Whoever had withdrawn has none, and is below all who have."""
    timed_out: tuple[str, ...] = ()
    replayed: bool = False

    def score(self, entrant: str, rival: str) -> int:
        """Out of `POINT`, against that rival alone."""
        own, other = self.ranks.get(entrant), self.ranks.get(rival)
        if own is None:
            return 0
        return POINT if other is None or own < other else POINT // 2 if own == other else 0


@dataclass(slots=True)
class Pairing:
    """Those who meet at one table in one round. A bye has one entrant, and no fixtures.

    A knockout's has none if nobody is left to fill its place in the bracket.
    """

    round: int
    table: int
    entrants: Table
    fixtures: list[Fixture]
    quit: set[str] = field(default_factory=set)
    """Those who went out before it was played out."""

    @property
    def is_bye(self) -> bool:
        return len(self.entrants) == 1

    @property
    def played_out(self) -> bool:
        return not any(fixture.status in ("waiting", "running") for fixture in self.fixtures)

    def rivals(self, entrant: str) -> list[str]:
        return [rival for rival in self.entrants if rival != entrant]

    def have_met(self, entrant: str, rival: str) -> bool:
        return any(f.status == "finished" and entrant in f.seats and rival in f.seats for f in self.fixtures)

    def points_from(self, entrant: str, rival: str) -> int:
        return sum(fixture.score(entrant, rival) for fixture in self.fixtures) // (len(self.entrants) - 1)

    def points_in(self, fixture: Fixture, entrant: str) -> int:
        rivals = self.rivals(entrant)
        return sum(fixture.score(entrant, rival) for rival in rivals) // len(rivals)

    def points(self, entrant: str) -> int:
        return sum(self.points_in(fixture, entrant) for fixture in self.fixtures)


@dataclass(slots=True)
class Entrant:
    id: str
    kind: Kind
    owner: str | None = None
    status: EntrantStatus = "playing"
    seed: int = 0
    """From 1, once the tournament has started."""
    pairings: list[Pairing] = field(default_factory=list)
    under_way: int = 0
    timeouts: list[tuple[datetime, datetime]] = field(default_factory=list)
    """When each of the matches that they have lately forfeited in a row began and ended."""

    @property
    def byes(self) -> int:
        return sum(pairing.is_bye for pairing in self.pairings)


class Noted(NamedTuple):
    version: int
    at: datetime
    change: TournamentEvent
    rounds: int
    """How many had been drawn."""


@dataclass(slots=True)
class Tournament:
    id: str
    organizer: str
    settings: Settings
    invite: str | None
    created_at: datetime
    changed_at: datetime
    version: int = 1
    status: Status = "open"
    entrants: dict[str, Entrant] = field(default_factory=dict)
    former: dict[str, Entrant] = field(default_factory=dict)
    """Those who went out before the start."""
    planned_rounds: int | None = None
    rounds: list[list[Pairing]] = field(default_factory=list)
    under_way: dict[str, tuple[Pairing, Fixture]] = field(default_factory=dict)
    """By the id of the match."""
    started_at: datetime | None = None
    ended_at: datetime | None = None
    cancel_reason: CancelReason | None = None
    edited_at: datetime | None = None
    resting_since: datetime | None = None
    """Since when every match of the latest round has had its result."""
    called: int = 0
    """The last round that the organizer has started."""
    scoring: int = SCORING
    history: list[Noted] = field(default_factory=list)
    """Each change but those of single matches."""

    @property
    def round(self) -> int:
        """The earliest that is still being played, or else the latest. 0 before the start."""
        unfinished = (n for n, tables in enumerate(self.rounds, 1) if not all(p.played_out for p in tables))
        return next(unfinished, max(1, len(self.rounds))) if self.started_at else 0

    @property
    def playing(self) -> list[Entrant]:
        """Those who have not withdrawn."""
        return [entrant for entrant in self.entrants.values() if entrant.status == "playing"]

    @property
    def members(self) -> set[str]:
        """The accounts that have a part in it: the organizer, the entrants, and the owners of bots."""
        entered = [entrant for entrant in self.entrants.values() if entrant.kind != "ai"]
        return {self.organizer, *(e.id for e in entered), *(e.owner for e in entered if e.owner)}

    @property
    def relied_on(self) -> set[str]:
        """The accounts whose ban or erasure would change it."""
        if self.ended_at:
            return set()
        playing = {entrant.id for entrant in self.playing if entrant.kind != "ai"}
        needs_organizer = self.status == "open" or self.settings.round_start == "manual"
        return playing | {self.organizer} if needs_organizer else playing

    @property
    def bye_points(self) -> int:
        return 0 if self.settings.format == "round_robin" else POINT * self.settings.matches_per_pairing

    @property
    def open_rounds(self) -> list[list[Pairing]]:
        """Those from whose results no other round has been drawn."""
        return self.rounds if self.settings.format == "round_robin" else self.rounds[-1:]

    def is_expelled(self, entrant: str) -> bool:
        """Whether they rank below all others."""
        status = self.entrants[entrant].status
        return status == "disqualified" or (status == "removed" and self.scoring > 1)

    def present(self, table: Table) -> Table:
        return tuple(entrant for entrant in table if self.entrants[entrant].status == "playing")

    def points(self, entrant: Entrant) -> int:
        return sum(self.bye_points if p.is_bye else p.points(entrant.id) for p in entrant.pairings)
