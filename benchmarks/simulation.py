"""Random playouts through `Simulation`, the training environments and `tatami engine`, by CPU time."""

import argparse
import resource
import subprocess
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.playouts import SEATS, SLICES, Playout, rate, tatami_playout
from config.local.parts import tatami
from games.catalog import GAMES
from games.engine.game import Game
from games.simulation import Simulation
from games.training import env

ENGINE_RUNS = 5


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


def training_playout(game: Game) -> Playout:
    """As the manual's loop, with an observation for every decision."""
    table, random = env(game.id, SEATS), Random(0).random

    def playout() -> int:
        table.reset()
        decisions = 0
        for _ in table.agent_iter():
            observation, _, terminated, _, _ = table.last()
            if terminated:
                break
            assert observation is not None
            [legal] = observation["action_mask"].view(bool).nonzero()
            table.step(int(legal[int(random() * len(legal))]))
            decisions += 1
        return decisions

    return playout


def engine_rate(game: Game, steps: int) -> float:
    """By the CPU time of Node and the engine together, less that of starting them."""

    def seconds(count: int) -> float:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        script = Path(__file__).with_name("engine.mjs")
        subprocess.run(["node", str(script), game.id, str(count), *tatami("engine")], check=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    return steps / (seconds(steps) - seconds(0))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=3, help="CPU time for each figure (default: 3)")
    seconds = parser.parse_args().seconds
    for game in GAMES.values():
        playouts = {
            "Simulation": simulated_playout(game, False),
            "with a seed": simulated_playout(game, True),
            "raw rules": tatami_playout(game),
            "training environment": training_playout(game),
        }
        slices = [[rate(playout, seconds / SLICES) for playout in playouts.values()] for _ in range(SLICES)]
        print(f"{game.name}: decisions a second, and against Simulation")
        for n, name in enumerate(playouts):
            speed, ratio = median(each[n] for each in slices), median(each[n] / each[0] for each in slices)
            print(f"  {name:<24}{speed:>10,.0f}{ratio:>8.2f}")
        runs = [
            (engine_rate(game, int(seconds * 20_000)), rate(playouts["Simulation"], seconds / ENGINE_RUNS))
            for _ in range(ENGINE_RUNS)
        ]
        speed, ratio = median(own for own, _ in runs), median(own / other for own, other in runs)
        print(f"  {'tatami engine from Node':<24}{speed:>10,.0f}{ratio:>8.2f}")


if __name__ == "__main__":
    main()
