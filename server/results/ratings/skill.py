"""How a result moves a rating."""

from collections.abc import Sequence

from msgspec import Struct
from openskill.models import BradleyTerryFull


class Skill(Struct, frozen=True):
    rating: float
    deviation: float


NEWCOMER = Skill(1500.0, 250.0)

# openskill's own proportions, scaled so that 400 points mean about ten wins to one, as in Elo.
# This model compares players two at a time, so one pair can be left out of a match of four.
_MODEL = BradleyTerryFull(
    mu=NEWCOMER.rating, sigma=NEWCOMER.deviation, beta=NEWCOMER.deviation / 2, tau=NEWCOMER.deviation / 100
)


def after_match(skill: Skill, rank: int, opponents: Sequence[tuple[Skill, int]]) -> Skill:
    """A player's skill after taking `rank` among opponents with these skills and ranks."""
    if not opponents:
        return skill
    table = [(skill, rank), *opponents]
    teams = [[_MODEL.rating(each.rating, each.deviation)] for each, _ in table]
    [rated], *_ = _MODEL.rate(teams, ranks=[place for _, place in table])
    return Skill(rated.mu, rated.sigma)
