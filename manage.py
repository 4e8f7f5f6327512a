#!/usr/bin/env python3
"""The `tatami` command, run from a checkout, with any Python."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent


def has_dependencies() -> bool:
    return all(find_spec(name) for name in ("django", "granian", "pgmq", "rattler"))


if __name__ == "__main__":
    if not has_dependencies():
        launcher = str(ROOT / "scripts" / "tatami")
        os.execv(launcher, [launcher, *sys.argv[1:]])

    from config.cli.main import main

    sys.exit(main())
