"""How often the arena's comparison errs, and how many games it needs. docs/measurements.md has the method."""

import argparse
from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random
from statistics import fmean, variance
from time import process_time

from games.arena.playing import Performance, Series
from games.arena.results import SequentialTest, Verdict, compare
from games.arena.series import play_series

Pair = Sequence[Performance]

SAMPLE = 40
"""The games behind each interval that is checked."""


def centred(pool: Sequence[Pair]) -> list[Pair]:
    """Luck has mean 0, which a pool that stands for all games must have too."""
    mean = fmean(one.luck - other.luck for one, other in pool)
    return [(replace(one, luck=one.luck - mean), other) for one, other in pool]


def without_luck(pool: Sequence[Pair]) -> list[Pair]:
    return [[replace(each, luck=0.0) for each in pair] for pair in pool]


def run_test(draw: Callable[[], Pair], elo: float) -> tuple[Verdict, int]:
    test, games = SequentialTest(elo), 0
    while (verdict := test.verdict) == "undecided":
        test.add(*draw())
        test.add(*draw())
        games += 2
    return verdict, games


def try_tests(pool: Sequence[Pair], elo: float, wrong: Verdict, runs: int) -> None:
    for name, games in (("plain", without_luck(pool)), ("adjusted", pool)):
        rng = Random(0)
        results = [run_test(lambda: rng.choice(games), elo) for _ in range(runs)]  # noqa: B023
        errs, length = fmean(verdict == wrong for verdict, _ in results), fmean(n for _, n in results)
        print(f"--sprt {elo:.0f}, {name}: wrong in {errs:.1%} of {runs} runs, after {length:.0f} games")


def try_intervals(pool: Sequence[Pair], runs: int) -> None:
    rng, plain, adjusted = Random(0), 0, 0
    for _ in range(runs):
        first, second = zip(*rng.choices(pool, k=SAMPLE), strict=True)
        found = compare(first, second, with_luck=True)
        plain += abs(found.score_difference or 0) > (found.score_difference_margin or 0)
        adjusted += abs(found.luck_adjusted_difference or 0) > (found.luck_adjusted_difference_margin or 0)
    print(
        f"Intervals of {SAMPLE} games that miss 0: {plain / runs:.1%} plain, {adjusted / runs:.1%} adjusted"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", nargs=2, metavar="PLAYER", help="as for `tatami arena ninjato`")
    parser.add_argument("--games", type=int, default=400, help="real games in the pool (default: 400)")
    parser.add_argument("--runs", type=int, default=2000, help="comparisons drawn from it (default: 2000)")
    arguments = parser.parse_args()
    series, started = Series("ninjato", arguments.players, {}, "comparison"), process_time()
    pool = [game.performances for game in play_series(series, range(arguments.games), jobs=1)]
    print(
        f"{len(pool)} games, {(process_time() - started) / len(pool):.2f} s each, without the bots' own time"
    )

    first, second = zip(*pool, strict=True)
    found = compare(first, second, with_luck=True)
    leads = [((one.score or 0) - (other.score or 0), one.luck - other.luck) for one, other in pool]
    ratio = variance(lead - luck for lead, luck in leads) / variance(lead for lead, _ in leads)
    print(f"{found}\nWithout luck, an interval of the score needs {1 - ratio:.0%} fewer games.", flush=True)
    if len(set(arguments.players)) == 1:
        # With each game counted both ways round, the two are exactly equal.
        pool += [pair[::-1] for pair in pool]
        try_intervals(pool, arguments.runs)
        for elo in (50, 200):
            try_tests(pool, elo, "better", arguments.runs)
    elif found.elo and found.elo > 0:
        try_tests(centred(pool), found.elo, "not_better", arguments.runs)


if __name__ == "__main__":
    main()
