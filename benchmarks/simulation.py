"""Random playouts through `Simulation`, beside the raw rules in the same run, by CPU time."""

import argparse
from random import Random
from statistics import median

from benchmarks.playouts import SEATS, SLICES, Playout, rate, tatami_playout
from games.catalog import GAMES
from games.engine.game import Game
from games.simulation import Simulation


def simulated_playout(game: Game, seeded: bool) -> Playout:
    random = Random(0).random

    def playout() -> int:
        position = Simulation.new(game.id, SEATS, seed=str(random()) if seeded else None)
        decisions = 0
        while legal := position.legal_actions:
            position = position.step(legal[int(random() * len(legal))])
            decisions += 1
        return decisions

    return playout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=3, help="CPU time for each figure (default: 3)")
    seconds = parser.parse_args().seconds / SLICES
    print(f"{'decisions a second':<20}{'raw rules':>12}{'Simulation':>12}{'ratio':>8}{'with a seed':>14}")
    for game in GAMES.values():
        playouts = tatami_playout(game), simulated_playout(game, False), simulated_playout(game, True)
        slices = [[rate(playout, seconds) for playout in playouts] for _ in range(SLICES)]
        raw, simulated, _ = map(median, zip(*slices, strict=True))
        ratio, seeded = (median(rates[n] / rates[0] for rates in slices) for n in (1, 2))
        print(f"{game.id:<20}{raw:>12,.0f}{simulated:>12,.0f}{ratio:>8.2f}{seeded:>14.2f}")


if __name__ == "__main__":
    main()
