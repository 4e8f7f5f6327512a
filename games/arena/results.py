"""What games add up to: each player's standing, and whether the first is better than the second."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, log, log10, sqrt
from statistics import fmean, stdev
from typing import Literal, TypeAlias

from games.arena.playing import Performance

Verdict: TypeAlias = Literal["better", "not_better", "undecided"]

ERROR_RATE = 0.05
"""The most that the sequential test errs, either way."""
FEWEST_GAMES = 10

_Z_95 = 1.96
_T_95 = (12.71, 4.30, 3.18, 2.78)


@dataclass(frozen=True)
class PlayerSummary:
    """How one player did in all games. Intervals are at 95%. Scores are null if no game has any."""

    player: str
    win_rate: float
    win_rate_interval: tuple[float, float]
    mean_score: float | None
    mean_score_margin: float | None
    mean_decision_seconds: float
    p99_decision_seconds: float
    max_decision_seconds: float
    errors: int
    luck_adjusted_score: float | None
    luck_adjusted_score_margin: float | None


@dataclass(frozen=True)
class Comparison:
    """The first player less the second. A margin is null with fewer than two games to go by."""

    score_difference: float | None
    score_difference_margin: float | None
    luck_adjusted_difference: float | None
    luck_adjusted_difference_margin: float | None
    ahead_rate: float
    """The share of the games in which the first ranked above the second. A tie counts half."""
    ahead_rate_interval: tuple[float, float]
    elo: float | None
    elo_interval: tuple[float | None, float | None]
    """Null stands for no bound."""


def standing(player: str, games: Sequence[Performance], with_luck: bool) -> PlayerSummary:
    rate = fmean(game.win for game in games)
    seconds = sorted(time for game in games for time in game.seconds) or [0.0]
    scored = [(game.score, game.luck) for game in games if game.score is not None]
    score, margin = _mean_score([score for score, _ in scored])
    adjusted, adjusted_margin = _mean_score([score - luck for score, luck in scored if with_luck])
    return PlayerSummary(
        player=player,
        win_rate=rate,
        win_rate_interval=wilson_interval(rate, len(games)),
        mean_score=score,
        mean_score_margin=margin,
        mean_decision_seconds=fmean(seconds),
        p99_decision_seconds=seconds[ceil(0.99 * len(seconds)) - 1],
        max_decision_seconds=seconds[-1],
        errors=sum(game.failed for game in games),
        luck_adjusted_score=adjusted,
        luck_adjusted_score_margin=adjusted_margin,
    )


def compare(first: Sequence[Performance], second: Sequence[Performance], with_luck: bool) -> Comparison:
    pairs = list(zip(first, second, strict=True))
    scored = [
        (one.score - other.score, one.luck - other.luck)
        for one, other in pairs
        if one.score is not None and other.score is not None
    ]
    rate = fmean(_ahead(*pair) for pair in pairs)
    low, high = wilson_interval(rate, len(pairs))
    return Comparison(
        *_mean_difference([lead for lead, _ in scored]),
        *_mean_difference([lead - luck for lead, luck in scored if with_luck]),
        ahead_rate=rate,
        ahead_rate_interval=(low, high),
        elo=_elo(rate),
        elo_interval=(_elo(low), _elo(high)),
    )


class SequentialTest:
    """Wald's test, in its normal approximation, of "the two are equal" against "the first is `elo` better".

    It counts who came out ahead, less the part of that which a regression on luck explains. Luck has
    mean 0, so that leaves the rate as it is, and takes away some of its noise.
    """

    bound = log(1 / ERROR_RATE)

    def __init__(self, elo: float) -> None:
        self.elo = elo
        self._games = 0
        self._ahead = self._luck = self._ahead_squared = self._luck_squared = self._product = 0.0

    def add(self, first: Performance, second: Performance) -> None:
        ahead, luck = _ahead(first, second) - 0.5, first.luck - second.luck
        self._games += 1
        self._ahead += ahead
        self._luck += luck
        self._ahead_squared += ahead**2
        self._luck_squared += luck**2
        self._product += ahead * luck

    @property
    def log_likelihood_ratio(self) -> float:
        games = self._games
        if games < FEWEST_GAMES:
            return 0.0
        luck_spread = self._luck_squared - self._luck**2 / games
        together = self._product - self._ahead * self._luck / games
        slope = together / luck_spread if luck_spread > 1e-9 else 0.0
        residual = self._ahead_squared - self._ahead**2 / games - slope * together
        # Some tosses of a coin are counted in, so that an early streak is not taken for certainty.
        variance = (residual + FEWEST_GAMES / 4) / (games - 2 + FEWEST_GAMES)
        edge: float = 1 / (1 + 10 ** (-self.elo / 400)) - 0.5
        return edge * (self._ahead - slope * self._luck - games * edge / 2) / variance

    @property
    def verdict(self) -> Verdict:
        ratio = self.log_likelihood_ratio
        return "better" if ratio >= self.bound else "not_better" if ratio <= -self.bound else "undecided"


def _ahead(first: Performance, second: Performance) -> float:
    return 0.5 if first.rank == second.rank else float(first.rank < second.rank)


def _elo(rate: float) -> float | None:
    return 400 * log10(rate / (1 - rate)) if 1e-9 < rate < 1 - 1e-9 else None


def _mean_score(scores: Sequence[float]) -> tuple[float | None, float | None]:
    if not scores:
        return None, None
    return fmean(scores), _Z_95 * stdev(scores) / sqrt(len(scores)) if len(scores) > 1 else 0.0


def _mean_difference(leads: Sequence[float]) -> tuple[float | None, float | None]:
    """With Student's margin, since a comparison may stop after a few games."""
    if len(leads) < 2:
        return leads[0] if leads else None, None
    freedom = len(leads) - 1
    t = _T_95[freedom - 1] if freedom <= len(_T_95) else _Z_95 + 2.372 / freedom + 3.3 / freedom**2
    return fmean(leads), t * stdev(leads) / sqrt(len(leads))


def wilson_interval(rate: float, games: int) -> tuple[float, float]:
    """Unlike the normal approximation, this stays honest for rates near 0 and 1."""
    weight = _Z_95**2 / games
    centre = (rate + weight / 2) / (1 + weight)
    margin = _Z_95 * sqrt((rate * (1 - rate) + weight / 4) / games) / (1 + weight)
    return max(0.0, centre - margin), min(1.0, centre + margin)
