"""A tournament as its events have left it. Only `fold` changes one."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, TypeAlias

from games.tournament.events import CancelReason, Departure, Kind, Table
from games.tournament.settings import Settings

Status: TypeAlias = Literal["open", "running", "finished", "cancelled"]
EntrantStatus: TypeAlias = Literal["playing"] | Departure
FixtureStatus: TypeAlias = Literal["waiting", "running", "finished", "walkover", "void"]

POINT = 12
"""Scores are kept in twelfths, in which half a point shared among up to three rivals is whole."""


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
    """Those who meet at one table in one round. A bye has one entrant, and no fixtures."""

    round: int
    table: int
    entrants: Table
    fixtures: list[Fixture]

    @property
    def is_bye(self) -> bool:
        return len(self.entrants) == 1

    @property
    def played_out(self) -> bool:
        return not any(fixture.status in ("waiting", "running") for fixture in self.fixtures)

    def rivals(self, entrant: str) -> list[str]:
        return [rival for rival in self.entrants if rival != entrant]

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
    barred: set[str] = field(default_factory=set)
    """Those who were removed before the start."""
    planned_rounds: int | None = None
    rounds: list[list[Pairing]] = field(default_factory=list)
    under_way: dict[str, tuple[Pairing, Fixture]] = field(default_factory=dict)
    """By the id of the match."""
    started_at: datetime | None = None
    ended_at: datetime | None = None
    cancel_reason: CancelReason | None = None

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
        return playing | {self.organizer} if self.status == "open" else playing

    def present(self, table: Table) -> Table:
        return tuple(entrant for entrant in table if self.entrants[entrant].status == "playing")

    def points(self, entrant: Entrant) -> int:
        bye = 0 if self.settings.format == "round_robin" else POINT * self.settings.matches_per_pairing
        return sum(bye if pairing.is_bye else pairing.points(entrant.id) for pairing in entrant.pairings)
