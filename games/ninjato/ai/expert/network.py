"""The value network: from a position, each seat's lead over its rivals' mean when the game ends.

A seat's honor is what it is sure of, plus a linear imitation of `hard`'s judge, plus what two hidden
layers have learned to add. Their output is a blend of several heads, by the turns left in the game and
before the next scoring. Each head also weighs the inputs directly.

Shipped weights are whole numbers of 1/1024, and inputs and blends are whole numbers of 1/32 and 1/16.
So every sum is exact in 64-bit floats, and no processor or order of adding can change a value.
"""

import hashlib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray
from threadpoolctl import ThreadpoolController

from games.ninjato.ai import weights
from games.ninjato.ai.expert.encoding import OVER, Encoded
from games.ninjato.ai.expert.fields import COLUMNS, FIELDS, SYMMETRIES, WIDTH
from games.ninjato.components import ROUNDS, SCORING_ROUNDS, SHURIKEN

Array: TypeAlias = NDArray[Any]

SHIPPED = files("games.ninjato.ai.weights") / "expert.npz"
HONOR = 8
"""The honor that an output of 1 stands for."""
_GRAIN = 1024
_BLAS = ThreadpoolController().select(user_api="blas")

_CONTESTED = [column for column, field in enumerate(FIELDS) if field.contested]
_TOLD = [*FIELDS, *(FIELDS[column] for column in _CONTESTED)]
_STEPPED = np.array([column for column, field in enumerate(_TOLD) for _ in range(field.steps)])
_STEPS = np.array([[step] for field in _TOLD for step in range(field.steps)], np.uint8)
_SCALED = np.array([column for column, field in enumerate(_TOLD) if field.unit])
_SCALES = np.array([[1 / field.unit] for field in _TOLD if field.unit], np.float32)
INPUTS = len(_STEPPED) + len(_SCALED) + 1


def _blend(stage: int) -> list[float]:
    waits = [SHURIKEN * (ROUNDS - number) for number in SCORING_ROUNDS]
    to_scoring = min([stage - wait for wait in waits if stage >= wait])
    return [*weights.shares(stage), *weights.shares(to_scoring)[:3]]


HEADS = len(_blend(0))
# By head and stage. Nothing is gained after the last scoring.
_BLENDS = (np.rint(16 * np.array([*map(_blend, range(OVER)), [0] * HEADS]).T) / 16).astype(np.float32)


class Layers(NamedTuple):
    """A network's weights. The last input is always 1, and so serves as the first layer's bias."""

    first: Array
    """From the inputs to the heads, then to the first hidden layer."""
    second: Array
    second_bias: Array
    heads: Array
    prior: Array
    """By stage: the imitation's weight for each input. It is fitted once, before the rest is learned."""


class Activity(NamedTuple):
    """What each layer made of some rows, with a column for each."""

    inputs: Array
    first: Array
    second: Array
    blends: Array
    leads: Array
    """By seat and position."""


@cache
def _rivals(seats: int) -> Array:
    return np.array([[rival for rival in range(seats) if rival != seat] for seat in range(seats)])


def lead_over_rivals(honors: Array) -> Array:
    """Seats are the first axis."""
    seats = len(honors)
    leads: Array = (seats * honors - honors.sum(axis=0)) / (seats - 1)
    return leads


def inputs_of(counts: Array, dtype: DTypeLike) -> Array:
    """`counts` has bytes by field, seat and position. The inputs have a column for each seat's row."""
    seats = counts.shape[1]
    told = np.concatenate([counts, counts[_CONTESTED][:, _rivals(seats)].max(axis=2)]).reshape(len(_TOLD), -1)
    inputs = np.empty((INPUTS, told.shape[1]), dtype)
    inputs[: len(_STEPPED)] = told[_STEPPED] > _STEPS
    inputs[len(_STEPPED) : -1] = told[_SCALED] * _SCALES
    inputs[-1] = 1
    return inputs


def sure_honor(counts: Array) -> Array:
    """By seat and position: the final honor if nothing more happened."""
    high, low, treasures = (counts[COLUMNS[name]] for name in ("honor_256s", "honor_1s", "treasures"))
    honor: Array = 256.0 * high + low + treasures
    return honor


def forward(layers: Layers, counts: Array) -> Activity:
    inputs, stages = inputs_of(counts, layers.first.dtype), counts[COLUMNS["stage"]].ravel()
    sums = layers.first @ inputs
    first = np.maximum(sums[HEADS:], 0)
    second = np.maximum(layers.second @ first + layers.second_bias, 0)
    blends = _BLENDS[:, stages]
    to_come = ((sums[:HEADS] + layers.heads @ second) * blends).sum(axis=0)
    to_come += (layers.prior @ inputs)[stages, np.arange(len(stages))]
    leads = lead_over_rivals(sure_honor(counts) + HONOR * to_come.reshape(counts.shape[1:]))
    return Activity(inputs, first, second, blends, leads)


class Network:
    """`symmetries` is how many renamings of a position are averaged, which evens out the network's errors."""

    def __init__(self, layers: Layers, symmetries: int = 1) -> None:
        self._layers = layers
        # Five is prime to their number, so this takes them in an order that varies clans and mirror alike.
        self._orders = np.array([SYMMETRIES[5 * index % len(SYMMETRIES)] for index in range(symmetries)])

    def leads(self, positions: Sequence[Encoded]) -> Array:
        """By seat and position. The positions have the same number of seats."""
        counts = np.frombuffer(b"".join(positions), np.uint8).reshape(len(positions), -1, WIDTH).T
        renamed = np.concatenate([counts[order] for order in self._orders], axis=2)
        # More threads gain nothing on products this small, and they spin while they wait.
        with _BLAS.limit(limits=1):
            leads = forward(self._layers, renamed).leads
        total: Array = sum(np.split(leads, len(self._orders), axis=1), np.zeros(1))
        return total / len(self._orders)


def save(layers: Layers, path: Path) -> None:
    whole: dict[str, Any] = {
        name: np.rint(_GRAIN * layer).astype(np.int16) for name, layer in layers._asdict().items()
    }
    with path.open("wb") as file:
        np.savez_compressed(file, **whole)


@cache
def version() -> str:
    """A name for the shipped weights, which changes when they do."""
    return hashlib.sha256(SHIPPED.read_bytes()).hexdigest()[:8]


@cache
def shipped() -> Layers:
    with SHIPPED.open("rb") as file, np.load(file) as whole:
        return Layers(*(whole[name] / _GRAIN for name in Layers._fields))
