"""Run the benchmarks, and print each figure beside its target. docs/measurements.md gives the method."""

import argparse
import os
import platform
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import uvloop

OF_THE_SERVER = (
    "moves",
    "followers",
    "floods",
    "neighbours",
    "sizes",
    "history",
    "versions",
    "live",
    "feed",
    "clocks",
    "memory",
    "growth",
)
OTHERS = ("playouts", "simulation", "ladder", "bots", "tournaments")


def main() -> None:
    every = (*OF_THE_SERVER, *OTHERS)
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(every)} (default: all)")
    parser.add_argument(
        "--against", type=Path, metavar="PROGRAM", help="for `moves`: another version's `tatami`"
    )
    options = parser.parse_args()
    names = options.names or every
    if unknown := set(names) - set(every):
        parser.error(f"there is no benchmark {unknown.pop()}; choose from {', '.join(every)}")
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    for name in names:
        module = import_module(f"benchmarks.server.{name}") if name in OF_THE_SERVER else None
        print(f"\n== {name}", flush=True)
        if module:
            print(module.__doc__, flush=True)
            uvloop.run(module.run(options.against) if name == "moves" else module.run())
        else:
            subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)


if __name__ == "__main__":
    main()
