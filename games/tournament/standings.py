"""The table of a tournament, with its tie-breaks. docs/tournaments.md defines them."""

from collections import Counter
from typing import Literal, NamedTuple, TypeAlias

from games.tournament import knockout
from games.tournament.settings import Format
from games.tournament.state import POINT, Entrant, EntrantStatus, Tournament

TieBreak: TypeAlias = Literal["round_reached", "head_to_head", "buchholz", "sonneborn_berger", "wins"]
Status: TypeAlias = EntrantStatus | Literal["eliminated"]

TIE_BREAKS: dict[Format, tuple[TieBreak, ...]] = {
    "round_robin": ("head_to_head", "sonneborn_berger", "wins"),
    "swiss": ("buchholz", "sonneborn_berger", "wins"),
    "knockout": ("round_reached",),
}


class Standing(NamedTuple):
    rank: int
    """Shared by those whom nothing parts."""
    entrant: Entrant
    points: float
    played: int
    wins: int
    tie_breaks: dict[TieBreak, float]
    status: Status


def standings(tournament: Tournament) -> list[Standing]:
    points = {entrant.id: tournament.points(entrant) for entrant in tournament.entrants.values()}
    rows = [_unranked(tournament, entrant, points) for entrant in tournament.entrants.values()]

    def merit(row: Standing) -> tuple[float, ...]:
        # A knockout is ranked by how far each got, whatever the scores on the way.
        return 0 if tournament.settings.format == "knockout" else row.points, *row.tie_breaks.values()

    rows.sort(key=lambda row: (merit(row), row.points, -row.entrant.seed), reverse=True)
    ranks: dict[tuple[float, ...], int] = {}
    return [row._replace(rank=ranks.setdefault(merit(row), place)) for place, row in enumerate(rows, 1)]


def _unranked(tournament: Tournament, entrant: Entrant, points: dict[str, int]) -> Standing:
    own, taken = entrant.id, Counter[str]()
    played = wins = faced = 0
    for pairing in entrant.pairings:
        for rival in pairing.rivals(own):
            taken[rival] += pairing.points_from(own, rival)
            faced += points[rival]
        for fixture in pairing.fixtures:
            if fixture.status == "finished" and own in fixture.seats:
                played += 1
                wins += pairing.points_in(fixture, own) == POINT
    reached, eliminated = _knockout_run(tournament, entrant)
    values: dict[TieBreak, float] = {
        "round_reached": reached,
        "head_to_head": sum(won for rival, won in taken.items() if points[rival] == points[own]) / POINT,
        "buchholz": faced / POINT,
        "sonneborn_berger": sum(won * points[rival] for rival, won in taken.items()) / POINT**2,
        "wins": wins,
    }
    tie_breaks = {name: values[name] for name in TIE_BREAKS[tournament.settings.format]}
    status: Status = "eliminated" if eliminated and entrant.status == "playing" else entrant.status
    return Standing(0, entrant, points[own] / POINT, played, wins, tie_breaks, status)


def _knockout_run(tournament: Tournament, entrant: Entrant) -> tuple[int, bool]:
    """The round that the entrant has earned a place in, and whether they are out."""
    if tournament.settings.format != "knockout" or not entrant.pairings:
        return 0, False
    last = entrant.pairings[-1]
    winner = knockout.winner(tournament, last)
    return last.round + (winner == entrant.id), winner not in (None, entrant.id)
