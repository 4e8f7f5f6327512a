"""Voiding a cheat's results. Later matches are not rated again: the points are paid back today."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime

from django.db import transaction
from django.db.models import Max

from server.results.ratings import ladder, stream
from server.results.ratings.models import Rating, RatingChange
from server.results.ratings.skill import NEWCOMER, Skill, after_match, fixed_skills
from server.results.ratings.stream import Correction, Rated, Voided


@transaction.atomic
def void(cheat: str, at: datetime) -> list[Voided]:
    """Void all that has counted for the account, on each ladder where anything has."""
    games = Rating.objects.filter(player=cheat).order_by("game").values_list("game", flat=True)
    return [voided for game in games if (voided := _void_ladder(game, cheat, at))]


def _void_ladder(game: str, cheat: str, at: datetime) -> Voided | None:
    results = stream.of(game)
    results.lock()
    history = RatingChange.objects.filter(game=game)
    # Whatever came before a player's reset has been settled.
    resets = history.filter(cause="reset").values_list("player").annotate(last=Max("version"))
    settled = defaultdict(int, resets)
    counted = history.filter(player=cheat, version__gt=settled[cheat]).exclude(opponents=[])
    matches: list[str] = []
    owed: defaultdict[str, float] = defaultdict(float)
    last_match = {}
    for version in counted.order_by("version").values_list("version", flat=True):
        [(_, _, rated)] = results.read(version - 1, version)
        assert isinstance(rated, Rated)
        matches.append(rated.match)
        for victim, points in _losses_to(cheat, rated):
            if version > settled[victim] and victim not in fixed_skills(game):
                owed[victim] += points
                last_match[victim] = rated.match
    if not matches:
        return None
    now = {row.player: row for row in Rating.objects.filter(game=game, player__in=[cheat, *owed])}
    reset = Correction(cheat, matches[-1], Skill(now[cheat].rating, now[cheat].deviation), NEWCOMER, 0)
    refunds = [_refund(now[victim], points, last_match[victim]) for victim, points in owed.items()]
    voided = Voided(matches, reset, refunds)
    ladder.append(game, at, voided)
    return voided


def _losses_to(cheat: str, rated: Rated) -> Iterator[tuple[str, float]]:
    """Each player who would have done better without the cheat, and by how much. Gains are kept."""
    table = {placing.player: (placing.before, placing.rank) for placing in rated.placings}
    for placing in rated.placings:
        if cheat in placing.opponents:
            honest = [table[opponent] for opponent in placing.opponents if opponent != cheat]
            lost = after_match(placing.before, placing.rank, honest).rating - placing.after.rating
            if lost > 0:
                yield placing.player, lost


def _refund(now: Rating, points: float, match_id: str) -> Correction:
    before, after = Skill(now.rating, now.deviation), Skill(now.rating + points, now.deviation)
    return Correction(now.player, match_id, before, after, now.matches)
