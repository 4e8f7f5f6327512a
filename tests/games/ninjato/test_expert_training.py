"""The expert's trainer: its targets, its gradient, and the command."""

import signal
import subprocess
import sys
from random import Random

import numpy as np
import psutil
import pytest

from games.ninjato.ai.expert import learning, network, player, self_play, train
from games.ninjato.ai.expert.appraisal import PLAYOUT
from tests.games.ninjato.table import RULES
from tests.support.environment import ROOT

COMMAND = [sys.executable, "-m", "games.ninjato.ai.expert.train"]


@pytest.fixture(scope="module")
def game():
    appraiser = player.appraiser(RULES, PLAYOUT, symmetries=1)
    passed = self_play.play(appraiser, appraiser.whole, 3, Random(0))
    return self_play.encoded(appraiser.whole.encoder, [passed])


def test_a_full_trace_gives_the_final_lead_less_all_later_luck(game, monkeypatch):
    monkeypatch.setattr(learning, "TRACE_PER_ROUND", 1)
    _, wanted = learning.targets(network.shipped(), game, np.random.default_rng(0))
    final = network.lead_over_rivals(network.sure_honor(game.counts[0, -1].T))
    assert game.luck.any()
    assert wanted[0] == pytest.approx(final - game.luck[0].sum(axis=0), abs=1e-3)


def test_the_gradient_is_the_slope_of_the_error(game):
    rng, layers, counts = np.random.default_rng(0), network.shipped(), game.counts[0].T
    layers = network.Layers(*(layer + rng.normal(0, 0.01, layer.shape) for layer in layers))
    wanted = rng.normal(0, 10, counts.shape[1:])
    gradients, error = learning.gradient(layers, counts, wanted)
    for name, derivative in zip(layers._fields, gradients, strict=False):
        nudge = rng.normal(0, 1e-8, derivative.shape)
        _, after = learning.gradient(layers._replace(**{name: getattr(layers, name) + nudge}), counts, wanted)
        assert (after - error) / 2 / network.HONOR**2 == pytest.approx((derivative * nudge).sum(), rel=1e-3)


@pytest.fixture
def script(tmp_path, monkeypatch):
    """The command itself, with batches of one game. A spawned process imports the script too."""
    path = tmp_path / "small.py"
    path.write_text(
        "from games.ninjato.ai.expert import train\n"
        "train.BATCH, train.REPLAYS, train.REFILL_BATCHES = {2: 1}, 2, 2\n"
        "if __name__ == '__main__':\n"
        "    train.main()\n"
    )
    monkeypatch.setattr(train, "BATCH", {2: 1})
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    return path


@pytest.mark.slow
def test_a_run_can_start_from_the_shipped_network(tmp_path, script):
    options = ["--jobs", "1", "--minutes", "0", "--from-shipped", "100"]
    subprocess.run([sys.executable, script, "run", tmp_path, *options], check=True)
    training = train.Training()
    training.load(tmp_path / train.CHECKPOINT)
    assert (training.games, len(training.kept)) == (104, 4)
    assert 0 < np.abs(training.learner.averaged.first - network.shipped().first).max() < 0.01


@pytest.mark.slow
def test_a_run_resumes_stops_on_sigterm_and_exports(tmp_path, script):
    training, path = train.Training(), tmp_path / train.CHECKPOINT
    taught = train.taught_batch(training.learner.averaged, 0)
    training.imitate([taught])
    counts, prospects = taught[0][2].counts[0].T, taught[1][2].T
    imitated = network.forward(training.learner.averaged, counts).leads
    assert np.abs(imitated - network.lead_over_rivals(prospects)).mean() < 1.5

    training.save(path)
    with psutil.Popen(
        [sys.executable, script, "run", tmp_path, "--jobs", "1"], stdout=subprocess.PIPE
    ) as run:
        assert run.stdout.readline() == b"Starting from 1 games.\n"
        run.send_signal(signal.SIGTERM)
        assert run.wait() == 0
    resumed = train.Training()
    resumed.load(path)
    assert resumed.batches >= 3
    assert (resumed.learner.averaged.prior == training.learner.averaged.prior).all()
    assert (resumed.learner.averaged.first != training.learner.averaged.first).any()

    subprocess.run([sys.executable, script, "export", tmp_path, "--out", tmp_path / "new.npz"], check=True)
    with np.load(tmp_path / "new.npz") as exported:
        assert exported["first"] / 1024 == pytest.approx(resumed.learner.averaged.first, abs=1 / 2048)


def test_exporting_needs_a_checkpoint(tmp_path):
    done = subprocess.run([*COMMAND, "export", tmp_path], cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, "There is no checkpoint" in done.stderr) == (2, True)
