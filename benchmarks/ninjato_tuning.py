"""Fit the weights of Ninjato's hard player by self-play.

    python -m benchmarks.ninjato_tuning --seats 2 --out games/ninjato/ai/weights/two_seats.toml

Each pass plays games with the weights so far, a little at random so that doubtful moves get tried.
Least-squares temporal differences then give the weights that best predict, at the end of each turn,
a seat's final lead over its rivals' mean. Needs numpy, from the `training` extra.
"""

import argparse
import tomllib
from pathlib import Path
from random import Random
from statistics import fmean
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.engine.chance import RandomChance
from games.engine.editions import STANDARD, bundled
from games.engine.steps import advance, begin
from games.ninjato.ai import weights
from games.ninjato.ai.appraisal import Appraiser, Style
from games.ninjato.ai.features import NAMES
from games.ninjato.ai.judge import Judge
from games.ninjato.ai.lookahead import end_of_turn
from games.ninjato.ai.raid_plan import Foresight
from games.ninjato.ai.weights import KNOTS, Table
from games.ninjato.edition import NinjatoOptions
from games.ninjato.game import NINJATO
from games.ninjato.rules import NinjatoRules
from games.ninjato.state import State

Array: TypeAlias = NDArray[np.float64]

EXPLORATION = 0.8
"""The standard deviation, in honor, of the error added to each placement's value."""
TRACE_PER_ROUND = 0.3
"""How much of an outcome is credited to the position a round earlier."""
MEMORY = 0.88
"""How much the earlier passes' games count in each new fit."""
PULL_TO_PRIOR = 4.0
PULL_TO_SMOOTH = 30.0
FLOORS: dict[str, dict[str, float]] = {
    "hand": {"one_or_five": 0.1, "two_or_four": 0.1, "three": 0.1, "over_2": 0, "lopsided": 0},
    "ready": {"fighting": 0.05, "phantom": 0.05, "swap": 0.05},
    "purse": {"fan": 0, "scroll": 0, "vase": 0, "jade": 0, "gold": 0},
}
"""Noise can make a good thing look like a burden, which a player would then throw away."""

ROWS = [(group, name) for group, names in NAMES.items() for name in names]
FIRST_ROW = {group: ROWS.index((group, names[0])) for group, names in NAMES.items()}
SHARES = np.array([weights.shares(turns) for turns in range(KNOTS[-1] + 1)])
NOTHING_AT_THE_END = [row for row, (group, _) in enumerate(ROWS) if group in ("hand", "ready", "purse")]


def as_array(table: Table) -> Array:
    return np.array([table[group].get(name, [0] * len(KNOTS)) for group, name in ROWS], dtype=float)


def as_toml(values: Array, seats: int) -> str:
    lines = [
        f"# The hard player's weights, fitted by benchmarks/ninjato_tuning.py in games of {seats} seats.",
        "# Each row is honor at 0, 1, 3, 6, 12 and 21 turns left; for the clans, turns to the next scoring.",
    ]
    for (group, name), row in zip(ROWS, values, strict=True):
        if name == NAMES[group][0]:
            lines += ["", f"[{group}]"]
        lines.append(f"{name} = {[round(float(weight), 2) + 0.0 for weight in row]}")
    return "\n".join(lines) + "\n"


def describe(judge: Judge, state: State) -> tuple[Array, Array]:
    """By seat: its features spread over the knots, and the honor that it is sure of."""
    features = np.zeros((len(state.players), len(ROWS), len(KNOTS)))
    honor = []
    for seat, player in enumerate(state.players):
        estate = judge.estate(state, player)
        honor.append(player.honor + len(player.treasures) + estate.score)
        for group, turns, times, values in judge.features(state, seat, estate):
            first = FIRST_ROW[group]
            features[seat, first : first + len(values)] += np.outer(values, times * SHARES[turns])
    return features.reshape(len(state.players), -1), np.array(honor, dtype=float)


def self_play(rules: NinjatoRules, style: Style, seats: int, rng: Random) -> tuple[Array, Array]:
    """By turn and seat: features and sure honor. The last turn is the end, with no features."""
    appraiser, chance = Appraiser(rules, style), RandomChance(rng)
    state = begin(rules, seats, NinjatoOptions(), chance).state
    turns = []
    while legal := rules.legal_actions(state):
        action = legal[0]
        if len(legal) > 1:
            blur = EXPLORATION if state.phase == "place" else 0
            action = max(appraiser.ranking(state, legal), key=lambda pair: rng.gauss(pair[1], blur))[0]
        move = advance(rules, state, action, chance)
        if (settled := end_of_turn(rules, state, move)) is not None:
            turns.append(describe(appraiser.judge, settled))
        state = move.state
    turns.append((np.zeros_like(turns[0][0]), np.array([player.honor for player in state.players], float)))
    return np.array([features for features, _ in turns]), np.array([honor for _, honor in turns])


def equations(features: Array, honor: Array) -> tuple[Array, Array]:
    """One game's share of the LSTD(lambda) system."""
    turns, seats, size = features.shape
    features = features - features.mean(axis=1, keepdims=True)
    honor = honor - honor.mean(axis=1, keepdims=True)
    traces = features[:-1].copy()
    for turn in range(1, turns - 1):
        traces[turn] += TRACE_PER_ROUND ** (1 / (3 * seats)) * traces[turn - 1]
    flat = traces.reshape(-1, size).T
    return flat @ (features[:-1] - features[1:]).reshape(-1, size), flat @ np.diff(honor, axis=0).ravel()


def solve(left: Array, right: Array, prior: Array) -> Array:
    """The weights that fit the system, near the prior, smooth from knot to knot, and above their floors."""
    slope = np.diff(np.eye(len(KNOTS)), axis=0)
    pull = np.kron(np.eye(len(ROWS)), PULL_TO_PRIOR * np.eye(len(KNOTS)) + PULL_TO_SMOOTH * slope.T @ slope)
    left, right = left + pull, right + pull @ prior.ravel()
    floors = np.array([[FLOORS.get(group, {}).get(name, -np.inf)] * len(KNOTS) for group, name in ROWS])
    floors[NOTHING_AT_THE_END, 0] = 0
    pinned = np.zeros(prior.shape, dtype=bool)
    pinned[NOTHING_AT_THE_END, 0] = True
    while True:
        left[pinned.ravel()] = np.eye(prior.size)[pinned.ravel()]
        right[pinned.ravel()] = floors[pinned]
        values = np.linalg.solve(left, right).reshape(prior.shape).astype(float)
        if not (too_low := (values < floors) & ~pinned).any():
            return values
        pinned |= too_low


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seats", type=int, choices=(2, 3, 4), default=2)
    parser.add_argument("--passes", type=int, default=12)
    parser.add_argument("--games", type=int, default=300, help="in each pass (default: 300)")
    parser.add_argument("--start", type=Path, help="weights to play the first pass with")
    parser.add_argument("--out", type=Path, required=True)
    args = parser.parse_args()

    rules = NinjatoRules(bundled(NINJATO)[STANDARD].cards, NINJATO.rules_version)
    prior = as_array(weights.read("rules_of_thumb"))
    values = as_array(tomllib.loads(args.start.read_text("utf-8"))) if args.start else prior
    left, right = np.zeros((prior.size, prior.size)), np.zeros(prior.size)
    rng = Random(f"tuning-{args.seats}")

    for number in range(1, args.passes + 1):
        table = tomllib.loads(as_toml(values, args.seats))
        style = Style(weights.interpolate(table), rivalry=1, foresight=Foresight(guards=4, attacks=1))
        left, right, scores = MEMORY * left, MEMORY * right, []
        for _ in range(args.games):
            features, honor = self_play(rules, style, args.seats, rng)
            game_left, game_right = equations(features, honor)
            left += game_left
            right += game_right
            scores.append(honor[-1].mean())
        values = solve(left, right, prior)
        args.out.write_text(as_toml(values, args.seats), "utf-8")
        print(f"pass {number}: mean honor {fmean(scores):.1f}", flush=True)


if __name__ == "__main__":
    main()
