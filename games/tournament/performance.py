"""How well an entrant has played, and how much of that may be luck."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist, fmean
from typing import NamedTuple

from games.tournament.state import POINT, Entrant

_Z = NormalDist().inv_cdf(0.975)


class Performance(NamedTuple):
    share: float | None
    """The mean score of a match, from 0 to 1. None without a match."""
    interval: tuple[float, float]


def of(entrant: Entrant) -> Performance:
    """Byes, walkovers and rivals who forfeited on time say nothing of skill, so they are left out."""
    scores = []
    for pairing in entrant.pairings:
        for fixture in pairing.fixtures:
            if fixture.status == "finished" and entrant.id in fixture.seats:
                rivals = [e for e in fixture.seats if e != entrant.id and e not in fixture.timed_out]
                if rivals:
                    scores.append(fmean([fixture.score(entrant.id, rival) for rival in rivals]) / POINT)
    return estimate(scores)


def estimate(scores: Sequence[float]) -> Performance:
    """With Wilson's 95% interval, corrected for continuity, which stays honest for a handful of matches.

    It takes every match as won or lost. Ties and middle places vary less, so for them it is too wide.
    """
    if not scores:
        return Performance(None, (0.0, 1.0))
    count, share = len(scores), fmean(scores)
    return Performance(share, (_lower_bound(share, count), 1 - _lower_bound(1 - share, count)))


def _lower_bound(share: float, count: int) -> float:
    share -= 1 / (2 * count)
    if share <= 0:
        return 0.0
    spread = _Z * sqrt(share * (1 - share) / count + (_Z / (2 * count)) ** 2)
    return (share + _Z**2 / (2 * count) - spread) / (1 + _Z**2 / count)
