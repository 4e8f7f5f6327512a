"""Fitting the network to games, by TD(lambda) with the luck taken out."""

import numpy as np

from games.ninjato.ai.expert import network
from games.ninjato.ai.expert.encoding import OVER
from games.ninjato.ai.expert.fields import COLUMNS, SYMMETRIES
from games.ninjato.ai.expert.network import HEADS, HONOR, INPUTS, Array, Layers, forward, lead_over_rivals
from games.ninjato.ai.expert.self_play import Games

HIDDEN = (128, 32)
BATCH = 512
"""Rows for one step."""
TRACE_PER_ROUND = 0.05
"""How much of a surprise is credited to the position a round earlier."""
DECAY = 0.5
"""It draws the network back to the prior wherever the games give it no reason to differ."""
AVERAGING = 0.001
"""How far the averaged weights move towards the latest at each step."""
SMOOTHING = 4
"""How hard the prior's weights for neighbouring stages are drawn together."""
_ORDERS = np.array(SYMMETRIES)


def untrained(rng: np.random.Generator) -> Layers:
    wide, narrow = HIDDEN
    first = rng.normal(0, 0.7 / INPUTS**0.5, (HEADS + wide, INPUTS))
    first[:HEADS] = 0
    second = rng.normal(0, 1 / wide**0.5, (narrow, wide))
    heads = np.repeat(rng.normal(0, 0.05, (1, narrow)), HEADS, axis=0)
    layers = (first, second, np.zeros((narrow, 1)), heads, np.zeros((OVER + 1, INPUTS)))
    return Layers(*(layer.astype(np.float32) for layer in layers))


def imitation(samples: list[tuple[Array, Array]]) -> Array:
    """The prior that best gives these prospects from these rows, both by position and seat."""
    products, moments = np.zeros((OVER, INPUTS, INPUTS)), np.zeros((OVER, INPUTS))
    for rows, prospects in samples:
        wanted = ((prospects.T - network.sure_honor(rows.T)) / HONOR).ravel()
        stages = rows.T[COLUMNS["stage"]].ravel()
        for order in _ORDERS[::5]:
            inputs = network.inputs_of(np.ascontiguousarray(rows.T[order]), np.float32).T.copy()
            for stage in range(OVER):
                here = inputs[stages == stage]
                products[stage] += here.T @ here
                moments[stage] += wanted[stages == stage] @ here
    # Least squares for each stage in turn, given its neighbours, until they settle.
    inverses = np.linalg.inv(products + 2 * SMOOTHING * np.eye(INPUTS))
    prior = np.zeros((OVER + 1, INPUTS), np.float32)
    for _ in range(200):
        for stage in range(OVER):
            neighbours = prior[max(0, stage - 1)] + prior[min(OVER - 1, stage + 1)]
            prior[stage] = inverses[stage] @ (moments[stage] + SMOOTHING * neighbours)
    return prior


def by_field(counts: Array, rng: np.random.Generator) -> Array:
    """Rows by position and seat, as `forward` takes them, under a random symmetry."""
    turned: Array = counts.T[rng.choice(_ORDERS)]
    return np.ascontiguousarray(turned)


def targets(layers: Layers, games: Games, rng: np.random.Generator) -> tuple[Array, Array]:
    """The rows of every position but each game's last, and the leads that they should be given."""
    count, length, seats, width = games.counts.shape
    rows = games.counts.reshape(-1, seats, width)
    pieces = np.array_split(rows, max(1, len(rows) * seats // BATCH))
    values = np.hstack([forward(layers, by_field(piece, rng)).leads for piece in pieces]).T
    values = values.reshape(count, length, seats)
    trace = TRACE_PER_ROUND ** (1 / (3 * seats + 1))
    returns = values.copy()
    for step in range(length - 1, 0, -1):
        ahead = values[:, step] + trace * (returns[:, step] - values[:, step])
        returns[:, step - 1] = ahead - games.luck[:, step]
    return games.counts[:, :-1].reshape(-1, seats, width), returns[:, :-1].reshape(-1, seats)


def gradient(layers: Layers, counts: Array, wanted: Array) -> tuple[list[Array], float]:
    """Of half the mean squared error in units of `HONOR`, for all but the prior; and that error in honor."""
    seen = forward(layers, counts)
    errors = seen.leads - wanted
    at_output = (lead_over_rivals(errors) / (HONOR * errors.size)).ravel().astype(layers.first.dtype)
    at_heads = seen.blends * at_output
    at_second = (layers.heads.T @ at_heads) * (seen.second > 0)
    at_first = np.vstack([at_heads, (layers.second.T @ at_second) * (seen.first > 0)])
    gradients = [
        at_first @ seen.inputs.T,
        at_second @ seen.first.T,
        at_second.sum(axis=1, keepdims=True),
        at_heads @ seen.second.T,
    ]
    return gradients, float((errors**2).mean())


class Learner:
    """Adam with weight decay. `averaged` is the network to play with."""

    def __init__(self, layers: Layers) -> None:
        self.latest = layers
        self.averaged = Layers(*(layer.copy() for layer in layers))
        self.momentum = Layers(*map(np.zeros_like, layers))
        self.power = Layers(*map(np.zeros_like, layers))
        self.steps = 0

    def train_epoch(self, samples: list[Games], rate: float, rng: np.random.Generator) -> float:
        """One pass over the games. Gives the root of the mean squared error."""
        batches = []
        for games in samples:
            rows, wanted = targets(self.averaged, games, rng)
            pieces = np.array_split(rng.permutation(len(rows)), max(1, wanted.size // BATCH))
            batches += [(rows[piece], wanted[piece].T) for piece in pieces]
        errors = []
        for index in rng.permutation(len(batches)):
            rows, wanted = batches[index]
            gradients, error = gradient(self.latest, by_field(rows, rng), wanted)
            self._step(gradients, rate)
            errors.append(error)
        return float(np.mean(errors) ** 0.5)

    def _step(self, gradients: list[Array], rate: float) -> None:
        self.steps += 1
        rate *= min(1, self.steps / 200)
        averaging = max(AVERAGING, min(1, 5 / self.steps))
        for derivative, layer, averaged, momentum, power in zip(
            gradients, self.latest, self.averaged, self.momentum, self.power, strict=False
        ):
            # The small constants keep the moments of an unused weight from the slow, tiniest floats.
            momentum += 0.1 * (derivative - momentum) + 1e-20
            power += 0.005 * (derivative * derivative - power) + 1e-14
            layer -= rate * (momentum / np.sqrt(power) + DECAY * layer)
            averaged += averaging * (layer - averaged)
