"""Games in packages of their own, installed where no other test sees them."""

import importlib.util
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path

from games import catalog
from games.ai.defaults import with_defaults
from server.plug_ins import with_time_limits
from tests.support.environment import ROOT, program

EXAMPLE = ROOT / "examples" / "auction"


@cache
def example():
    """The example's module, read from its source."""
    spec = importlib.util.spec_from_file_location("tatami_auction", EXAMPLE / "tatami_auction.py")
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def install(package, target):
    """Build and install a package into a folder. Returns the environment of a process that has it."""
    command = [program("uv"), "pip", "install", "--python", sys.executable, "--target", target, package]
    done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT.anchor)
    assert done.returncode == 0, done.stderr
    return {"PYTHONPATH": str(target)}


def lay_out(target: Path, name: str, source: str, *entry_points: str) -> dict[str, str]:
    """What an installer would leave of a one-module package, without the wait for a build."""
    (target / f"{name}.py").write_text(source)
    info = target / f"{name}-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n")
    (info / "entry_points.txt").write_text("\n".join(["[tatami.games]", *entry_points]))
    return {"PYTHONPATH": str(target)}


@contextmanager
def in_catalog(game):
    """The game as this process would have it, were its package installed."""
    catalog.GAMES[game.id] = with_defaults(game)
    try:
        yield catalog.GAMES[game.id]
    finally:
        del catalog.GAMES[game.id]


def plugged_in(**methods):
    """The example with other methods in its rules, and the time limits that the server gives a package."""
    rules = type("Changed", (example().AuctionRules,), methods)
    return in_catalog(with_time_limits(with_defaults(replace(example().AUCTION, rules=rules))))
