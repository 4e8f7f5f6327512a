"""A tournament's standings and rounds as the API gives them. Names are looked up on reading."""

from collections.abc import Mapping
from math import ceil, floor
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from games.ids import AI_PREFIX
from games.record.names import People, Person, SeatKind, name_of
from games.tournament import knockout, performance, standings
from games.tournament.state import POINT, Fixture, FixtureStatus, Pairing, Tournament

WonBy: TypeAlias = Literal["points", "play_off", "seed", "withdrawal"]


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
    play_off: bool


class TournamentPairing(Struct):
    """Those who meet at one table. Only a knockout's has a `winner`, which is an entrant's id."""

    table: int
    status: Literal["waiting", "running", "finished", "walkover"]
    entrants: list[TournamentEntrant]
    points: list[float]
    winner: str | None
    won_by: Annotated[WonBy | None, Meta(description="`withdrawal` if the rival is out.")]
    matches: list[TournamentMatch]


class TournamentRound(Struct):
    """A knockout's table for which nobody is left is among neither `pairings` nor `byes`."""

    round: int
    pairings: list[TournamentPairing]
    byes: list[TournamentEntrant]
    bye_tables: Annotated[list[int], Meta(description="The number of each bye's table.")]


def standing_views(tournament: Tournament, people: People) -> list[TournamentStanding]:
    views = []
    for row in standings.standings(tournament):
        share, (low, high) = performance.of(row.entrant)
        who = entrant_view(row.entrant.id, people)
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
        [_pairing(tournament, pairing, people) for pairing in pairings if pairing.fixtures],
        [entrant_view(pairing.entrants[0], people) for pairing in pairings if pairing.is_bye],
        [pairing.table for pairing in pairings if pairing.is_bye],
    )


def entrant_view(entrant: str, people: People) -> TournamentEntrant:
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
    winner = knockout.winner(tournament, pairing) if tournament.settings.format == "knockout" else None
    regular = tournament.settings.matches_per_pairing
    return TournamentPairing(
        table=pairing.table,
        status=status,
        entrants=[entrant_view(entrant, people) for entrant in pairing.entrants],
        points=[pairing.points(entrant) / POINT for entrant in pairing.entrants],
        winner=winner,
        won_by=_won_by(pairing, winner, regular) if winner else None,
        matches=[_match(pairing, each, number > regular) for number, each in enumerate(pairing.fixtures, 1)],
    )


def _won_by(pairing: Pairing, winner: str, regular: int) -> WonBy:
    [rival] = pairing.rivals(winner)
    lead, play_offs = pairing.points(winner) - pairing.points(rival), len(pairing.fixtures) - regular
    if rival in pairing.quit:
        return "withdrawal"
    if lead > 0:
        return "play_off" if play_offs else "points"
    return "seed" if lead == 0 and play_offs == knockout.PLAY_OFFS else "withdrawal"


def _match(pairing: Pairing, fixture: Fixture, play_off: bool) -> TournamentMatch:
    points = [pairing.points_in(fixture, entrant) / POINT for entrant in pairing.entrants]
    undecided = fixture.status in ("waiting", "running")
    return TournamentMatch(
        fixture.match, fixture.status, fixture.seats, None if undecided else points, play_off
    )
