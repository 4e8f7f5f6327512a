"""The table of a tournament, with its tie-breaks. docs/competitions.md defines them."""

from collections import Counter
from collections.abc import Iterator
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
    strengths = {e.id: points[e.id] + _allowance(tournament, e) for e in tournament.entrants.values()}
    rows = [_unranked(tournament, entrant, points, strengths) for entrant in tournament.entrants.values()]

    def merit(row: Standing) -> tuple[float, ...]:
        # A knockout is ranked by how far each got, whatever the scores on the way.
        score = 0 if tournament.settings.format == "knockout" else row.points
        return not tournament.is_expelled(row.entrant.id), score, *row.tie_breaks.values()

    rows.sort(key=lambda row: (merit(row), row.points, -row.entrant.seed), reverse=True)
    ranks: dict[tuple[float, ...], int] = {}
    for place, row in enumerate(rows, 1):
        # Where everyone has been expelled, nobody is first.
        ranks.setdefault(merit(row), max(place, 1 + tournament.is_expelled(row.entrant.id)))
    return [row._replace(rank=ranks[merit(row)]) for row in rows]


def status_of(tournament: Tournament, entrant: Entrant) -> Status:
    _, eliminated = _knockout_run(tournament, entrant)
    return "eliminated" if eliminated and entrant.status == "playing" else entrant.status


def _unranked(
    tournament: Tournament, entrant: Entrant, points: dict[str, int], strengths: dict[str, int]
) -> Standing:
    own, taken = entrant.id, Counter[str]()
    played = wins = 0
    for pairing in entrant.pairings:
        for rival in pairing.rivals(own):
            taken[rival] += pairing.points_from(own, rival)
        for fixture in pairing.fixtures:
            if fixture.status == "finished" and own in fixture.seats:
                played += 1
                wins += pairing.points_in(fixture, own) == POINT
    faced = [
        (won, strengths[rival] if rival else points[own]) for rival, won in _opposition(tournament, entrant)
    ]
    reached, _ = _knockout_run(tournament, entrant)
    values: dict[TieBreak, float] = {
        "round_reached": reached,
        "head_to_head": sum(won for rival, won in taken.items() if points[rival] == points[own]) / POINT,
        "buchholz": sum(strength for _, strength in faced) / POINT,
        "sonneborn_berger": sum(won * strength for won, strength in faced) / POINT**2,
        "wins": wins,
    }
    tie_breaks = {name: values[name] for name in TIE_BREAKS[tournament.settings.format]}
    return Standing(0, entrant, points[own] / POINT, played, wins, tie_breaks, status_of(tournament, entrant))


def _has_stand_ins(tournament: Tournament) -> bool:
    return tournament.settings.format == "swiss" and tournament.scoring > 1


def _opposition(tournament: Tournament, entrant: Entrant) -> Iterator[tuple[str | None, int]]:
    """Each rival, with the points taken from them. None stands in for one who was not played."""
    own, others = entrant.id, tournament.settings.seats - 1
    if not _has_stand_ins(tournament):
        yield from ((rival, p.points_from(own, rival)) for p in entrant.pairings for rival in p.rivals(own))
        return
    for pairing in entrant.pairings:
        if pairing.is_bye:
            yield from [(None, tournament.bye_points // others)] * others
        elif pairing.played_out:
            for rival in pairing.rivals(own):
                yield rival if pairing.have_met(own, rival) else None, pairing.points_from(own, rival)
    missed = set(range(1, _rounds_over(tournament) + 1)) - {pairing.round for pairing in entrant.pairings}
    yield from [(None, 0)] * (others * len(missed))


def _allowance(tournament: Tournament, entrant: Entrant) -> int:
    """For their rivals' tie-breaks, each round since an entrant went out counts as drawn."""
    if not _has_stand_ins(tournament):
        return 0
    last = entrant.pairings[-1].round if entrant.pairings else 0
    return max(0, _rounds_over(tournament) - last) * tournament.bye_points // 2


def _rounds_over(tournament: Tournament) -> int:
    return len(tournament.rounds) - (tournament.resting_since is None)


def _knockout_run(tournament: Tournament, entrant: Entrant) -> tuple[int, bool]:
    """The round that the entrant has earned a place in, and whether they are out."""
    if tournament.settings.format != "knockout" or not entrant.pairings:
        return 0, False
    last = entrant.pairings[-1]
    won = knockout.winner(tournament, last) == entrant.id
    passed_over = last.round < len(tournament.rounds)
    return last.round + won, passed_over or (knockout.is_decided(tournament, last) and not won)
