"""The winner of each pairing goes on. The best seeds have the byes, and meet as late as can be."""

from games.tournament.events import Table
from games.tournament.seating import seated
from games.tournament.state import Pairing, Tournament

PLAY_OFFS = 2


def draw(tournament: Tournament) -> list[Table]:
    if tournament.rounds:
        places = [winner(tournament, pairing) for pairing in tournament.rounds[-1]]
    else:
        by_seed = {entrant.seed: entrant.id for entrant in tournament.entrants.values()}
        places = [by_seed.get(seed) for seed in _bracket(len(by_seed))]
    tables = (tuple(filter(None, places[first : first + 2])) for first in range(0, len(places), 2))
    return seated(tournament, tables)


def needs_play_off(tournament: Tournament, pairing: Pairing) -> bool:
    return (
        pairing.played_out
        and len(tournament.present(pairing.entrants)) == 2
        and len({pairing.points(entrant) for entrant in pairing.entrants}) == 1
        and len(pairing.fixtures) < tournament.settings.matches_per_pairing + PLAY_OFFS
    )


def winner(tournament: Tournament, pairing: Pairing) -> str | None:
    """By points; if level, one who has not withdrawn; then the better seed. None until it is decided."""
    if pairing.round < len(tournament.rounds):
        [went_on] = set(pairing.entrants) & set(_next_pairing(tournament, pairing).entrants)
        return went_on
    if not pairing.played_out or needs_play_off(tournament, pairing):
        return None
    present = tournament.present(pairing.entrants)
    return max(
        pairing.entrants, key=lambda e: (pairing.points(e), e in present, -tournament.entrants[e].seed)
    )


def _next_pairing(tournament: Tournament, pairing: Pairing) -> Pairing:
    return tournament.rounds[pairing.round][(pairing.table - 1) // 2]


def _bracket(entrants: int) -> list[int]:
    """The seeds from the top of the bracket down, made up to a power of two: 1, 4, 2, 3."""
    seeds = [1]
    while len(seeds) < entrants:
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) + 1 - seed)]
    return seeds
