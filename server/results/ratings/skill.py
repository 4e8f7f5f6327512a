"""How a result moves a rating."""

from collections.abc import Sequence

from msgspec import Struct
from openskill.models import BradleyTerryFull

from games.catalog import GAMES
from games.ids import AI_PREFIX


class Skill(Struct, frozen=True):
    rating: float
    deviation: float


NEWCOMER = Skill(1500.0, 250.0)
PROVISIONAL_ABOVE = 100.0
"""With a greater deviation, a run of wins over far weaker players can put one above stronger ones."""

# openskill's own proportions, scaled so that 400 points mean about ten wins to one, as in Elo.
# This model compares players two at a time, so one pair can be left out of a match of four.
_MODEL = BradleyTerryFull(
    mu=NEWCOMER.rating, sigma=NEWCOMER.deviation, beta=NEWCOMER.deviation / 2, tau=NEWCOMER.deviation / 100
)


def fixed_skills(game: str) -> dict[str, Skill]:
    """By player, the AI levels that the game declares a rating for. No result moves them."""
    declared = GAMES[game].level_ratings if game in GAMES else {}
    return {AI_PREFIX + level: Skill(float(rating), 0.0) for level, rating in declared.items()}


def after_match(skill: Skill, rank: int, opponents: Sequence[tuple[Skill, int]]) -> Skill:
    """A player's skill after taking `rank` among opponents with these skills and ranks."""
    if not opponents:
        return skill
    table = [(skill, rank), *opponents]
    teams = [[_MODEL.rating(each.rating, each.deviation)] for each, _ in table]
    [rated], *_ = _MODEL.rate(teams, ranks=[place for _, place in table])
    return Skill(rated.mu, rated.sigma)
