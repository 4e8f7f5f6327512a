"""What each feature is worth in honor, by the turns that a seat has left. The numbers are in TOML files."""

import tomllib
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import TypeAlias

from games.ninjato.ai.features import NAMES
from games.ninjato.components import ROUNDS, SHURIKEN

Table: TypeAlias = Mapping[str, Mapping[str, Sequence[float]]]
"""By group and feature: its weight at each knot. A feature that is left out weighs nothing."""

Weights: TypeAlias = Mapping[str, Sequence[Sequence[float]]]
"""By group and turns left: the weight of each feature."""

KNOTS = (0, 1, 3, 6, 12, ROUNDS * SHURIKEN)


def shares(turns: int) -> list[float]:
    """How much each knot counts at this many turns left."""
    above = min(bisect_right(KNOTS, turns), len(KNOTS) - 1)
    parts = [0.0] * len(KNOTS)
    parts[above] = (turns - KNOTS[above - 1]) / (KNOTS[above] - KNOTS[above - 1])
    parts[above - 1] = 1 - parts[above]
    return parts


def interpolate(table: Table) -> Weights:
    def weight(at_knots: Sequence[float], parts: Sequence[float]) -> float:
        return sum(value * part for value, part in zip(at_knots, parts, strict=False))

    every_turn = [shares(turns) for turns in range(KNOTS[-1] + 1)]
    return {
        group: [[weight(table[group].get(name, ()), parts) for name in names] for parts in every_turn]
        for group, names in NAMES.items()
    }


def read(name: str) -> Table:
    return tomllib.loads((files(__name__) / f"{name}.toml").read_text("utf-8"))


@cache
def load(name: str) -> Weights:
    return interpolate(read(name))
