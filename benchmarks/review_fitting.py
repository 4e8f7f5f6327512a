"""Fit the two numbers by which each game's review engine turns a position into a chance to win.

It plays medium players, and prints the pair that makes their results likeliest.
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from math import sqrt

import numpy as np

from benchmarks.reviews import NINJATO, STRAWBERRY, Deal, played_game
from games.ninjato.review.engine import NinjatoEngine, turns_left
from games.ninjato.rules import NinjatoRules


def ninjato_rows(number: int) -> list[tuple[float, ...]]:
    """Seat 0's lead, the root of the turns left, and whether it won."""
    played = played_game(Deal(NINJATO, ("medium", "medium"), "fit", number))
    assert isinstance(played.rules, NinjatoRules)
    engine = NinjatoEngine(played.rules, played.seats)
    *states, end = [after for _, _, after in played.steps()]
    honors = [(engine.leads_at_a_glance(state)[0], turns_left(state)) for state in states[::6]]
    return [(lead, sqrt(turns), 0 in end.result.winners) for lead, turns in honors]


def spread(games: int) -> str:
    with ProcessPoolExecutor() as pool:
        lead, root, won = np.vstack(list(pool.map(ninjato_rows, range(games)))).T

    def surprise(pair: tuple[float, ...]) -> float:
        return float(np.logaddexp(0, (1 - 2 * won) * lead / (pair[0] + pair[1] * root)).sum())

    steps = [n / 4 for n in range(1, 29)]
    return f"SPREAD = {min(product(steps, steps), key=surprise)}"


def catch_rates(games: int) -> str:
    catches, hunts = Counter[int](), Counter[int]()
    for number in range(games):
        *_, (_, _, end) = played_game(Deal(STRAWBERRY, ("medium",), "fit", number)).steps()
        catches[end.last_turn] += end.catches
        hunts[end.last_turn] += end.catches + end.escapes
    rates = {turns: round(catches[turns] / hunts[turns], 2) for turns in hunts}
    return f"CATCH_RATES = {rates}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.review_fitting", description=__doc__)
    parser.add_argument("game", choices=(NINJATO, STRAWBERRY))
    parser.add_argument("--games", type=int, default=300)
    options = parser.parse_args()
    print((spread if options.game == NINJATO else catch_rates)(options.games))


if __name__ == "__main__":
    main()
