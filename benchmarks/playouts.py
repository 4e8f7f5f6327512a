"""Random playouts in decisions a second, beside two of OpenSpiel's games in the same run.

    python -m benchmarks.playouts [--seconds 3]

Every game is driven from Python: list the legal actions, pick one at random, apply it. Set-up and
chance are timed but not counted as decisions. The games take turns in short slices, by CPU time, so
that a busy machine slows them alike. OpenSpiel is in the `bench` dependency group.
"""

import argparse
from collections.abc import Callable
from importlib import import_module
from random import Random
from statistics import median
from time import process_time

from games.catalog import GAMES
from games.engine.chance import RandomChance
from games.engine.editions import STANDARD, bundled
from games.engine.game import Game
from games.engine.steps import advance, begin

Playout = Callable[[], int]
"""Plays one game, and returns the number of its decisions."""

YARDSTICKS = ("python_block_dominoes", "gin_rummy")
SEATS = 2
SLICES = 15


def tatami_playout(game: Game) -> Playout:
    rules = game.rules(bundled(game)[STANDARD].cards, game.rules_version)
    options = game.options_type()
    rng = Random(0)
    chance, random = RandomChance(rng), rng.random

    def playout() -> int:
        state = begin(rules, SEATS, options, chance).state
        decisions = 0
        while legal := rules.legal_actions(state):
            state = advance(rules, state, legal[int(random() * len(legal))], chance).state
            decisions += 1
        return decisions

    return playout


def open_spiel_playout(name: str) -> Playout:
    import_module("open_spiel.python.games.block_dominoes")
    game = import_module("pyspiel").load_game(name)
    random = Random(0).random

    def playout() -> int:
        state = game.new_initial_state()
        decisions = 0
        # Both games deal uniformly, so a chance node needs no more than its legal actions either.
        while legal := state.legal_actions():
            decisions += not state.is_chance_node()
            state.apply_action(legal[int(random() * len(legal))])
        return decisions

    return playout


def rate(playout: Playout, seconds: float) -> float:
    started, decisions = process_time(), 0
    while (elapsed := process_time() - started) < seconds:
        decisions += sum(playout() for _ in range(10))
    return decisions / elapsed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seconds", type=float, default=3, help="CPU time for each game (default: 3)")
    seconds = parser.parse_args().seconds
    try:
        playouts = {name: open_spiel_playout(name) for name in YARDSTICKS}
    except ModuleNotFoundError:
        parser.error("OpenSpiel is not installed: pip install open-spiel")
    playouts |= {game.id: tatami_playout(game) for game in GAMES.values()}

    slices = [
        {name: rate(playout, seconds / SLICES) for name, playout in playouts.items()} for _ in range(SLICES)
    ]
    rates = {name: median(one[name] for one in slices) for name in playouts}
    print(f"{'game':<24}{'decisions/s':>12}" + "".join(f"{'/ ' + name:>26}" for name in YARDSTICKS))
    for name, speed in rates.items():
        ratios = "".join(f"{speed / rates[yardstick]:>26.2f}" for yardstick in YARDSTICKS)
        print(f"{name:<24}{speed:>12,.0f}{ratios}")


if __name__ == "__main__":
    main()
