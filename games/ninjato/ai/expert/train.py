"""Train the expert's network by self-play.

    python -m games.ninjato.ai.expert.train run FOLDER --minutes 30
    python -m games.ninjato.ai.expert.train export FOLDER

`run` goes on from the checkpoint in the folder. With none it starts afresh, or from the shipped network.
It saves one each minute and when it stops, which Ctrl-C and SIGTERM also make it do. `export` writes the
checkpoint's network over the shipped one.
"""

import argparse
import gc
import os
import signal
import threading
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path
from random import Random
from time import monotonic
from typing import Any, TypeAlias

import numpy as np
from threadpoolctl import threadpool_limits

from games.engine.editions import STANDARD, bundled
from games.ninjato.ai import weights
from games.ninjato.ai.appraisal import Appraiser, Style
from games.ninjato.ai.expert import learning, network, self_play
from games.ninjato.ai.expert.appraisal import PLAYOUT, NetworkAppraiser
from games.ninjato.ai.expert.encoding import Encoder
from games.ninjato.ai.expert.judges import NetworkJudge
from games.ninjato.ai.expert.learning import Learner
from games.ninjato.ai.expert.network import Array, Layers, Network
from games.ninjato.ai.expert.self_play import Games, Passed, encoded
from games.ninjato.game import NINJATO
from games.ninjato.rules import NinjatoRules

Batch: TypeAlias = dict[int, Games]

BATCH = {2: 16, 3: 1, 4: 2}
"""By the number of seats: the games that a process plays with one network."""
TAUGHT_BATCHES = 24
"""The first batches are played by `hard`'s judge, for the prior to imitate."""
REFILL_BATCHES = 40
"""A network that comes without its games plays these before it learns, lest it learn a few by heart."""
KEPT_BATCHES = 1200
REPLAYS = 24
"""How often a game is studied, on average."""
CHECKPOINT = "checkpoint.npz"
_MOMENTS = ("latest", "averaged", "momentum", "power")


class Training:
    """All that a checkpoint holds."""

    def __init__(self) -> None:
        self.learner = Learner(learning.untrained(np.random.default_rng(0)))
        self.batches = 0
        self.kept: list[Batch] = []

    @property
    def games(self) -> int:
        return self.batches * sum(BATCH.values())

    def imitate(self, taught: list[tuple[Batch, dict[int, Array]]]) -> None:
        samples = []
        for seats in BATCH:
            counts = _joined([batch[seats] for batch, _ in taught]).counts
            samples.append((np.concatenate(counts), np.concatenate([seen[seats] for _, seen in taught])))
        self.learner = Learner(self.learner.latest._replace(prior=learning.imitation(samples)))
        self.kept, self.batches = [batch for batch, _ in taught], len(taught)

    def adopt_shipped(self, games: int) -> None:
        """The games behind the network set the rate of learning, and the seeds to go on with."""
        self.learner = Learner(Layers(*(layer.astype(np.float32) for layer in network.shipped())))
        self.batches = max(1, games // sum(BATCH.values()))

    def learn(self, played: list[Batch]) -> float:
        self.batches += len(played)
        # The oldest games were played worst, so a fifth of them is always forgotten.
        self.kept = (self.kept + played)[-min(KEPT_BATCHES, 1 + self.batches * 4 // 5) :]
        rng = np.random.default_rng(self.batches)
        chosen = [self.kept[index] for index in rng.integers(len(self.kept), size=REPLAYS * len(played))]
        samples = [_joined([batch[seats] for batch in played + chosen]) for seats in BATCH]
        return self.learner.train_epoch(samples, 1e-3 / (1 + self.batches / 300) ** 0.5, rng)

    def save(self, path: Path) -> None:
        arrays: dict[str, Any] = {"batches": self.batches, "steps": self.learner.steps}
        for moment in _MOMENTS:
            arrays |= {f"{moment}.{name}": x for name, x in getattr(self.learner, moment)._asdict().items()}
        for seats in BATCH:
            games = _joined([batch[seats] for batch in self.kept])
            arrays |= {f"{seats}.{name}": array for name, array in games._asdict().items()}
        draft = path.with_suffix(".draft.npz")
        np.savez(draft, **arrays)
        draft.replace(path)

    def load(self, path: Path) -> None:
        with np.load(path) as arrays:
            self.batches, self.learner.steps = int(arrays["batches"]), int(arrays["steps"])
            for moment in _MOMENTS:
                setattr(
                    self.learner, moment, Layers(*(arrays[f"{moment}.{name}"] for name in Layers._fields))
                )
            games = {seats: [arrays[f"{seats}.{name}"] for name in Games._fields] for seats in BATCH}
        self.kept = [
            {
                seats: Games(*(x[n * size : (n + 1) * size] for x in games[seats]))
                for seats, size in BATCH.items()
            }
            for n in range(len(games[2][0]) // BATCH[2])
        ]


def _joined(games: list[Games]) -> Games:
    return Games(*map(np.concatenate, zip(*games, strict=True)))


@cache
def _table() -> tuple[NinjatoRules, Encoder]:
    rules = NinjatoRules(bundled(NINJATO)[STANDARD].cards, NINJATO.rules_version)
    return rules, Encoder(rules.box)


def _start_player() -> None:
    threadpool_limits(1)
    # The parent decides when to stop. Self-play makes no cycles, so the collector would only cost time.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    gc.set_threshold(100_000)


def play_batch(layers: Layers, number: int) -> Batch:
    rules, encoder = _table()
    rng, judge = Random(f"self-play-{number}"), NetworkJudge(encoder, Network(layers))

    def game(seats: int) -> Passed:
        return self_play.play(NetworkAppraiser(rules, judge, PLAYOUT), judge, seats, rng)

    return {seats: encoded(encoder, [game(seats) for _ in range(count)]) for seats, count in BATCH.items()}


def taught_batch(layers: Layers, number: int) -> tuple[Batch, dict[int, Array]]:
    """Games played by `hard`'s judge, and the prospects that it saw, by position and seat."""
    rules, encoder = _table()
    rng, judge = Random(f"self-play-{number}"), NetworkJudge(encoder, Network(layers))
    teacher = Appraiser(rules, Style(weights.load("two_seats"), rivalry=1, foresight=PLAYOUT.foresight))
    batch, prospects = {}, {}
    for seats, count in BATCH.items():
        games = [self_play.play(teacher, judge, seats, rng) for _ in range(count)]
        states = [state for passed in games for state, _ in passed]
        batch[seats] = encoded(encoder, games)
        prospects[seats] = np.array(
            [[teacher.judge.prospect(x, seat) for seat in range(seats)] for x in states]
        )
    return batch, prospects


def run(training: Training, path: Path, minutes: float, jobs: int) -> None:
    stopping = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stopping.set())
    threadpool_limits(1)
    began = saved = monotonic()
    with ProcessPoolExecutor(jobs, get_context("spawn"), _start_player) as pool:
        if not training.batches:
            teach = partial(taught_batch, training.learner.averaged)
            training.imitate(list(pool.map(teach, range(TAUGHT_BATCHES))))
        elif not training.kept:
            numbers = range(training.batches, training.batches + REFILL_BATCHES)
            training.kept = list(pool.map(partial(play_batch, training.learner.averaged), numbers))
            training.batches = numbers.stop

        def submit(number: int) -> Any:
            return pool.submit(play_batch, Layers(*map(np.copy, training.learner.averaged)), number)

        # One batch more than there are processes, so that none waits while the network learns.
        waiting = [submit(training.batches + index) for index in range(jobs + 1)]
        print(f"Starting from {training.games} games.", flush=True)
        while waiting:
            error = training.learn([waiting.pop(0).result()])
            if not stopping.is_set() and monotonic() - began < 60 * minutes:
                waiting.append(submit(training.batches + len(waiting)))
            if not waiting or monotonic() - saved > 60:
                training.save(path)
                saved = monotonic()
                print(f"{training.games} games, error {error:.2f} honor", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("command", choices=("run", "export"))
    parser.add_argument("folder", type=Path, help="where the checkpoint is kept")
    parser.add_argument("--minutes", type=float, default=float("inf"), help="to run for (default: no limit)")
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1, help="playing processes")
    parser.add_argument("--out", type=Path, default=Path(str(network.SHIPPED)), help="to export to")
    parser.add_argument(
        "--from-shipped", type=int, metavar="GAMES", help="start from the shipped network, of so many games"
    )
    args = parser.parse_args()

    training, path = Training(), args.folder / CHECKPOINT
    if path.exists():
        training.load(path)
    elif args.command == "export":
        parser.error(f"There is no checkpoint in {args.folder}.")
    elif args.from_shipped is not None:
        training.adopt_shipped(args.from_shipped)
    if args.command == "export":
        network.save(training.learner.averaged, args.out)
        print(f"Wrote {args.out}, from {training.games} games.")
    else:
        args.folder.mkdir(parents=True, exist_ok=True)
        run(training, path, args.minutes, args.jobs)


if __name__ == "__main__":
    main()
