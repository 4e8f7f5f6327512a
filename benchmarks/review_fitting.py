"""Fit the two numbers by which each game's review engine turns a position into a chance to win.

It plays medium players, and prints the pair that makes their results likeliest.
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from math import sqrt

import numpy as np

from benchmarks.reviews import NINJATO, STRAWBERRY, Deal, played_game
from games.ninjato.review.engine import NinjatoEngine, turns_left
from games.ninjato.rules import NinjatoRules


def ninjato_rows(seats: int, number: int) -> list[tuple[float, ...]]:
    """The root of the turns left, a winner's lead, and every seat's."""
    played = played_game(Deal(NINJATO, ("medium",) * seats, "fit", number))
    assert isinstance(played.rules, NinjatoRules)
    engine = NinjatoEngine(played.rules, seats)
    *states, end = [after for _, _, after in played.steps()]
    judged = [(turns_left(state), engine.leads_at_a_glance(state)) for state in states[:: 3 * seats]]
    return [(sqrt(turns), leads[end.result.winners[0]], *leads) for turns, leads in judged]


def spread(games: int, seats: int) -> str:
    with ProcessPoolExecutor() as pool:
        rows = np.vstack(list(pool.map(partial(ninjato_rows, seats), range(games)))).T
    root, over_winner = rows[0], (rows[2:] - rows[1]) * (seats - 1) / seats

    def surprise(pair: tuple[float, ...]) -> float:
        return float(np.logaddexp.reduce(over_winner / (pair[0] + pair[1] * root)).sum())

    steps = [n / 4 for n in range(1, 29)]
    return f"SPREADS[{seats}] = {min(product(steps, steps), key=surprise)}"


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
    parser.add_argument("--seats", type=int, default=2, help="in Ninjato")
    options = parser.parse_args()
    print(spread(options.games, options.seats) if options.game == NINJATO else catch_rates(options.games))


if __name__ == "__main__":
    main()
