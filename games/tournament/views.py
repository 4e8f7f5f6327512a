"""A tournament's standings and rounds as the API gives them. Names are looked up on reading."""

from collections.abc import Mapping
from math import ceil, floor
from typing import Annotated, Literal

from msgspec import Meta, Struct

from games.ids import AI_PREFIX
from games.record.names import People, Person, SeatKind, name_of
from games.tournament import knockout, performance, standings
from games.tournament.state import POINT, Fixture, FixtureStatus, Pairing, Tournament


class TournamentEntrant(Struct):
    """`id` is the account's, or for the AI such as `ai:easy`."""

    id: str
    account_id: str | None
    name: str
    kind: SeatKind


class TournamentStanding(TournamentEntrant):
    """A row of the table. `played` and `wins` leave out byes and walkovers."""

    rank: int
    seed: int | None
    points: float
    played: int
    wins: int
    tie_breaks: Annotated[Mapping[str, float], Meta(description="In the order in which they count.")]
    performance: Annotated[float | None, Meta(description="The mean score of a match, from 0 to 1.")]
    interval: Annotated[list[float], Meta(description="The lower and upper 95% bounds of `performance`.")]
    status: standings.Status


class TournamentMatch(Struct):
    """One match of a pairing. `id` is null until it starts, and for a walkover."""

    id: str | None
    status: FixtureStatus
    seats: Annotated[tuple[str, ...], Meta(description="The entrants' ids, by seat.")]
    points: Annotated[list[float] | None, Meta(description="In the order of the pairing's `entrants`.")]


class TournamentPairing(Struct):
    """Those who meet at one table. Only a knockout's has a `winner`, which is an entrant's id."""

    table: int
    status: Literal["waiting", "running", "finished", "walkover"]
    entrants: list[TournamentEntrant]
    points: list[float]
    winner: str | None
    matches: list[TournamentMatch]


class TournamentRound(Struct):
    """The byes have, in order, the numbers of the tables that `pairings` lacks."""

    round: int
    pairings: list[TournamentPairing]
    byes: list[TournamentEntrant]


def standing_views(tournament: Tournament, people: People) -> list[TournamentStanding]:
    views = []
    for row in standings.standings(tournament):
        share, (low, high) = performance.of(row.entrant)
        who = _entrant(row.entrant.id, people)
        views.append(
            TournamentStanding(
                *(who.id, who.account_id, who.name, who.kind),
                rank=row.rank,
                seed=row.entrant.seed or None,
                points=row.points,
                played=row.played,
                wins=row.wins,
                tie_breaks={str(name): value for name, value in row.tie_breaks.items()},
                performance=None if share is None else round(share, 3),
                interval=[floor(low * 1000) / 1000, ceil(high * 1000) / 1000],
                status=row.status,
            )
        )
    return views


def round_view(tournament: Tournament, number: int, people: People) -> TournamentRound:
    pairings = tournament.rounds[number - 1]
    return TournamentRound(
        number,
        [_pairing(tournament, pairing, people) for pairing in pairings if not pairing.is_bye],
        [_entrant(pairing.entrants[0], people) for pairing in pairings if pairing.is_bye],
    )


def _entrant(entrant: str, people: People) -> TournamentEntrant:
    if entrant.startswith(AI_PREFIX):
        return TournamentEntrant(entrant, None, f"{entrant.removeprefix(AI_PREFIX).capitalize()} AI", "ai")
    kind = people.get(entrant, Person(None, "guest")).kind
    return TournamentEntrant(entrant, entrant, name_of(entrant, people), kind)


def _pairing(tournament: Tournament, pairing: Pairing, people: People) -> TournamentPairing:
    statuses = {fixture.status for fixture in pairing.fixtures}
    status: Literal["waiting", "running", "finished", "walkover"]
    if pairing.played_out:
        status = "walkover" if statuses == {"walkover"} else "finished"
    else:
        status = "waiting" if statuses == {"waiting"} else "running"
    return TournamentPairing(
        table=pairing.table,
        status=status,
        entrants=[_entrant(entrant, people) for entrant in pairing.entrants],
        points=[pairing.points(entrant) / POINT for entrant in pairing.entrants],
        winner=knockout.winner(tournament, pairing) if tournament.settings.format == "knockout" else None,
        matches=[_match(pairing, fixture) for fixture in pairing.fixtures],
    )


def _match(pairing: Pairing, fixture: Fixture) -> TournamentMatch:
    points = [pairing.points_in(fixture, entrant) / POINT for entrant in pairing.entrants]
    undecided = fixture.status in ("waiting", "running")
    return TournamentMatch(fixture.match, fixture.status, fixture.seats, None if undecided else points)
