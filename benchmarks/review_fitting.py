"""Fit the two numbers by which each game's review engine turns a position into a chance to win.

It plays medium players, and prints the pair that makes their results likeliest.
"""

import argparse
from collections.abc import Callable, Sequence
from itertools import product
from math import sqrt
from typing import Any

import numpy as np

from benchmarks.reviews import NINJATO, STRAWBERRY, Deal, played_game
from games.ninjato.review.engine import turns_left
from games.review.engines import engine_for


def ninjato_rows(number: int) -> list[tuple[float, ...]]:
    """Seat 0's lead, the root of the turns left, and whether it won."""
    played = played_game(Deal(NINJATO, ("medium", "medium"), "fit", number))
    engine = engine_for(played.game, played.rules, played.seats)
    *states, end = [after for _, _, after in played.steps()]
    honors = [(engine.prospects(state)[0], turns_left(state)) for state in states[::6]]
    return [(lead, sqrt(turns), 0 in end.result.winners) for lead, turns in honors]


def strawberry_rows(number: int) -> list[tuple[float, ...]]:
    """The search's log-odds of a catch, and whether the hunt ended in one."""
    played = played_game(Deal(STRAWBERRY, ("medium",), "fit", number))
    engine: Any = engine_for(played.game, played.rules, played.seats)
    rows, chances = list[tuple[float, ...]](), list[float]()
    for before, _, after in played.steps():
        if after.phase in ("lay_out", "over"):
            rows += [(np.log(p / (1 - p)), after.catches > before.catches) for p in chances if 0 < p < 1]
            chances = []
        else:
            chances.append(engine.chance_now(after))
    return rows


def likeliest(log_odds: Callable[[float, float], Any], won: Any, *ranges: Sequence[float]) -> str:
    def surprise(pair: tuple[float, ...]) -> float:
        return float(np.logaddexp(0, (1 - 2 * won) * log_odds(*pair)).sum())

    return "({:.2f}, {:.2f})".format(*min(product(*ranges), key=surprise))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.review_fitting", description=__doc__)
    parser.add_argument("game", choices=(NINJATO, STRAWBERRY))
    parser.add_argument("--games", type=int, default=300)
    options = parser.parse_args()
    rows = ninjato_rows if options.game == NINJATO else strawberry_rows
    *columns, won = np.array([row for number in range(options.games) for row in rows(number)]).T
    if options.game == NINJATO:
        lead, root = columns
        steps = [n / 4 for n in range(1, 29)]
        print("spread =", likeliest(lambda a, b: lead / (a + b * root), won, steps, steps))
    else:
        slopes, shifts = [n / 20 for n in range(8, 30)], [n / 10 for n in range(-15, 15)]
        print("CALIBRATION =", likeliest(lambda a, b: a * columns[0] + b, won, slopes, shifts))


if __name__ == "__main__":
    main()
