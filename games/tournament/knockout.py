"""The winner of each pairing goes on. The best seeds have the byes, and meet as late as can be."""

from games.tournament.events import Table
from games.tournament.seating import seated
from games.tournament.state import Pairing, Tournament

PLAY_OFFS = 2


def draw(tournament: Tournament) -> list[Table]:
    return seated(tournament, next_tables(tournament))


def next_tables(tournament: Tournament) -> list[Table]:
    """A winner who has gone out since leaves a gap, and so gives a bye."""
    if tournament.rounds:
        places = [winner(tournament, pairing) for pairing in tournament.rounds[-1]]
    else:
        by_seed = {entrant.seed: entrant.id for entrant in tournament.entrants.values()}
        places = [by_seed.get(seed) for seed in _bracket(len(by_seed))]
    tables = (tuple(filter(None, places[first : first + 2])) for first in range(0, len(places), 2))
    return [tournament.present(table) for table in tables]


def needs_play_off(tournament: Tournament, pairing: Pairing) -> bool:
    return (
        pairing.played_out
        and len(tournament.present(pairing.entrants)) == 2
        and len({pairing.points(entrant) for entrant in pairing.entrants}) == 1
        and len(pairing.fixtures) < tournament.settings.matches_per_pairing + PLAY_OFFS
    )


def is_decided(tournament: Tournament, pairing: Pairing) -> bool:
    return pairing.round < len(tournament.rounds) or (
        pairing.played_out and not needs_play_off(tournament, pairing)
    )


def winner(tournament: Tournament, pairing: Pairing) -> str | None:
    """Of those who saw it through: by points; if level, one who is still in; then the better seed.

    None until it is decided, or if nobody saw it through.
    """
    if pairing.round < len(tournament.rounds):
        for went_on in set(pairing.entrants) & set(_next_pairing(tournament, pairing).entrants):
            return went_on
    if not is_decided(tournament, pairing):
        return None
    present = tournament.present(pairing.entrants)
    contenders = [each for each in pairing.entrants if each not in pairing.quit or tournament.scoring == 1]
    if pairing.round == tournament.planned_rounds:
        contenders = [each for each in contenders if not tournament.is_expelled(each)]
    return max(
        contenders,
        key=lambda e: (pairing.points(e), e in present, -tournament.entrants[e].seed),
        default=None,
    )


def _next_pairing(tournament: Tournament, pairing: Pairing) -> Pairing:
    return tournament.rounds[pairing.round][(pairing.table - 1) // 2]


def _bracket(entrants: int) -> list[int]:
    """The seeds from the top of the bracket down, made up to a power of two: 1, 4, 2, 3."""
    seeds = [1]
    while len(seeds) < entrants:
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) + 1 - seed)]
    return seeds
